#pragma once

#include <hitscope/formats/sprite_frames.h>
#include <hitscope/paint/study_overlays.h>
#include <hitscope/report/studies/study.h>

namespace hitscope {

/// A miss map with the frames that it was made from.
struct MissMapStudy {
    SpriteFrames a{};
    SpriteFrames b{};
    MissMap map{};
    /// For a game that tests boxes: the phantom hit that is farthest from contact, and its gap.
    std::optional<MissCase> worstPhantom{};
    double widestGap = 0;
};

/// It is cheap to copy, so a panel can show one map in other ways.
struct MissMapResult final : StudyResult {
    MissMapResult(const PreparedScene& studied, MissMapStudy found, int tolerated)
        : StudyResult(studied), study(std::make_shared<MissMapStudy>(std::move(found))),
          stride(studied.settings().stride), tolerance(tolerated) {}

    std::shared_ptr<const MissMapStudy> study;
    /// The one that is shown, which is among the map's.
    int stride;
    /// The largest overlap that may be missed, in pixels.
    int tolerance;
    /// The move at which B now stands, from which the sentences count.
    Point standing{};

    const StrideMisses& shown() const { return *study->map.find(stride); }

    bool byBoxes() const { return scene.settings().test == PairTest::Boxes; }
    /// The worst miss of the shown stride, or the worst phantom hit.
    const std::optional<MissCase>& worst() const { return byBoxes() ? study->worstPhantom : shown().worst; }
    /// The moves at which the game is wrong.
    const Bitmap& wrongMoves() const { return byBoxes() ? study->map.boxOnlyMoves : shown().missedMoves; }
    void paintMap(QPainter& painter, const Viewport& view) const;

    std::vector<LegendEntry> legend() const override { return missMapLegend(byBoxes()); }
    FindingList faults() const override;
    QString title() const override;
    QStringList sentences() const override;
    std::vector<Figure> figures() const override;
    void addJson(JsonDocumentWriter& document) const override;
    std::vector<QStringList> table() const override;
    std::vector<QImage> pictures() const override;
};

} // namespace hitscope
