#pragma once

#include <hitscope/studies/gaps/leak_overlays.h>
#include <hitscope/studies/study.h>

namespace hitscope {

struct GapsResult final : StudyResult {
    GapsResult(const PreparedScene& studied, std::shared_ptr<const LeakStudy> found)
        : StudyResult(studied), study(std::move(found)) {}

    std::shared_ptr<const LeakStudy> study;
    /// The one that was asked about.
    std::optional<Room> room;

    QString title() const override { return "Gaps"; }
    QStringList sentences() const override;
    std::vector<Figure> figures() const override;
    void addJson(JsonDocumentWriter& document) const override;
    FindingList findings() const override;
    std::vector<FindingList> jsonLists() const override;
    Illustration illustrate(const Finding& finding, int side) const override;
    std::vector<QImage> pictures() const override;
    void paintOverlay(QPainter& painter, const Viewport& view) const override;
    std::vector<LegendEntry> legend() const override { return leakLegend(*study); }
    bool isIdle() const override { return study->pixels.walls.empty(); }
};

/// --max-width and --reach, which `check` and `mend` take too.
std::vector<Option> leakOptions();
LeakOptions leakOptionsOf(const Options& options);
/// For a report that did not ask for them: null for a scene that is no map, or is past a limit of
/// the search.
std::shared_ptr<const LeakStudy> leaksForReport(const PreparedScene& scene,
                                                const Progress& progress,
                                                const LeakOptions& options = {});

} // namespace hitscope
