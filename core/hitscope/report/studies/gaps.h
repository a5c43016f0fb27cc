#pragma once

#include <hitscope/paint/study_overlays.h>
#include <hitscope/report/studies/study.h>

namespace hitscope {

struct GapsResult final : StudyResult {
    GapsResult(const PreparedScene& studied, GapStudy found) : StudyResult(studied), study(std::move(found)) {}

    GapStudy study;

    QString title() const override { return "Gaps"; }
    QStringList sentences() const override;
    std::vector<Figure> figures() const override;
    void addJson(JsonDocumentWriter& document) const override;
    FindingList findings() const override;
    std::vector<QImage> pictures() const override;
    void paintOverlay(QPainter& painter, const Viewport& view) const override { paintGaps(painter, view, study); }
    std::vector<LegendEntry> legend() const override { return gapLegend(study); }
    bool isIdle() const override { return study.walls.empty(); }
};

} // namespace hitscope
