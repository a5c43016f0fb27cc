#pragma once

#include <hitscope/sight/obstacle_layer.h>
#include <hitscope/studies/gaps/leak_overlays.h>
#include <hitscope/studies/study.h>

namespace hitscope {

struct SafeStepResult final : StudyResult {
    SafeStepResult(const PreparedScene& studied, const SafeStep& found)
        : StudyResult(studied), safe(found) {}

    SafeStep safe;

    QString title() const override { return "Safe step"; }
    QStringList sentences() const override;
    std::vector<Figure> figures() const override;
    QString conclusion() const override { return sentences().join(' '); }
    void addJson(JsonDocumentWriter& document) const override;
    FindingList faults() const override;
    std::vector<QImage> pictures() const override;
    void paintOverlay(QPainter& painter, const Viewport& view) const override {
        paintSafeStep(painter, view, safe);
    }
    bool isIdle() const override { return !hasSolidObstacle(scene); }

    bool isUnsafe() const {
        return scene.settings().sight == SightTest::Stepped && scene.settings().step > safe.step;
    }
};

} // namespace hitscope
