#pragma once

#include <hitscope/studies/safe_step/safe_step.h>
#include <hitscope/studies/study.h>
#include <hitscope/studies/study_overlays.h>

namespace hitscope {

struct VisibilityResult final : StudyResult {
    VisibilityResult(const PreparedScene& studied, VisibilityStudy found,
                     const std::optional<SafeStep>& ofMap)
        : StudyResult(studied), study(std::move(found)), safe(ofMap) {}

    VisibilityStudy study;
    /// One eye cannot tell which step is safe, so the advice is the whole map's.
    std::optional<SafeStep> safe;

    std::optional<int> advisedStep() const {
        return safe && safe->witness && safe->step > 0 ? std::optional(safe->step) : std::nullopt;
    }

    QString title() const override { return "Visibility from " + scene.idOf(study.field.viewer); }
    QStringList sentences() const override;
    std::vector<Figure> figures() const override;
    QString conclusion() const override;
    void addJson(JsonDocumentWriter& document) const override;
    std::vector<QStringList> table() const override;
    std::vector<QImage> pictures() const override;
    void paintOverlay(QPainter& painter, const Viewport& view) const override {
        paintVisibility(painter, view, study);
    }
    std::vector<LegendEntry> legend() const override {
        return scene.settings().sight == SightTest::Exact ? std::vector{visibilityLegend().front()}
                                                          : visibilityLegend();
    }
};

/// Its subjects, or with none every piece, each with its own view where the options do not say
/// otherwise.
std::vector<std::pair<ObjectRef, ViewCone>> eyesOf(const StudyRequest& request);
Box areaOf(const StudyRequest& request);
/// The line to the study's example of a leak, which it must have.
SightLine exampleLine(const VisibilityStudy& study);

} // namespace hitscope
