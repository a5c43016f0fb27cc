#pragma once

#include <hitscope/paint/study_overlays.h>
#include <hitscope/report/studies/study.h>

namespace hitscope {

struct VisibilityResult final : StudyResult {
    VisibilityResult(const PreparedScene& studied, VisibilityStudy found)
        : StudyResult(studied), study(std::move(found)) {}

    VisibilityStudy study;

    QString title() const override { return "Visibility from " + scene.idOf(study.field.viewer); }
    QStringList sentences() const override;
    std::vector<Figure> figures() const override;
    QString conclusion() const override;
    void addJson(JsonDocumentWriter& document) const override;
    std::vector<QStringList> table() const override;
    std::vector<QImage> pictures() const override;
    void paintOverlay(QPainter& painter, const Viewport& view) const override { paintVisibility(painter, view, study); }
    std::vector<LegendEntry> legend() const override {
        return scene.settings().sight == SightTest::Exact ? std::vector{visibilityLegend().front()}
                                                          : visibilityLegend();
    }
};

ViewCone coneOf(const Options& options);
Box areaOf(const StudyRequest& request);
/// The line to the study's example of a leak, which it must have.
SightLine exampleLine(const VisibilityStudy& study);

} // namespace hitscope
