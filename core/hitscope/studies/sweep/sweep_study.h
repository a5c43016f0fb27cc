#pragma once

#include <hitscope/studies/study.h>
#include <hitscope/studies/sweep/sweep_findings.h>

namespace hitscope {

struct SweepResult final : StudyResult {
    explicit SweepResult(Sweep found) : StudyResult(found.scene), sweep(std::move(found)) {}

    Sweep sweep;

    QString title() const override { return "Sweep"; }
    QStringList sentences() const override;
    std::vector<Figure> figures() const override;
    QString conclusion() const override;
    void addJson(JsonDocumentWriter& document) const override;
    FindingList findings() const override { return findingsOf(sweep); }
    bool isIdle() const override { return !anyMoves(scene.scene()); }

    static bool anyMoves(const Scene& scene);
};

} // namespace hitscope
