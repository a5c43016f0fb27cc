#pragma once

#include <hitscope/studies/study.h>
#include <hitscope/studies/study_overlays.h>

namespace hitscope {

struct EnginesResult final : StudyResult {
    EnginesResult(const PreparedScene& studied, EngineComparison found)
        : StudyResult(studied), comparison(std::move(found)) {}

    EngineComparison comparison;

    QString title() const override;
    QStringList sentences() const override;
    std::vector<Figure> figures() const override;
    void addJson(JsonDocumentWriter& document) const override;
    std::vector<QStringList> table() const override;
    std::vector<QImage> pictures() const override;
    void paintOverlay(QPainter& painter, const Viewport& view) const override {
        paintDisputes(painter, view, comparison);
    }
    std::vector<LegendEntry> legend() const override { return disputeLegend(); }
};

/// "hit, 12 px", "missed, 1 px", "clear", or "apart" when the boxes do not meet.
QString answerPhrase(const EngineAnswer& answer);

} // namespace hitscope
