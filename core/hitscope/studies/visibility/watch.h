#pragma once

#include <hitscope/studies/study.h>
#include <hitscope/studies/study_overlays.h>

namespace hitscope {

/// The visibility study of several eyes.
struct WatchResult final : StudyResult {
    WatchResult(const PreparedScene& studied, Watch found)
        : StudyResult(studied), watch(std::move(found)) {}

    Watch watch;

    QString title() const override;
    QStringList sentences() const override;
    std::vector<Figure> figures() const override;
    void addJson(JsonDocumentWriter& document) const override;
    std::vector<QStringList> table() const override;
    std::vector<QImage> pictures() const override;
    void paintOverlay(QPainter& painter, const Viewport& view) const override {
        paintWatch(painter, view, watch);
    }
    std::vector<LegendEntry> legend() const override { return watchLegend(scene, watch); }
};

} // namespace hitscope
