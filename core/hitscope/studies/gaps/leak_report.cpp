#include <hitscope/analysis/sentences.h>
#include <hitscope/raster/board.h>
#include <hitscope/report/writers.h>
#include <hitscope/studies/gaps/gaps_study.h>
#include <hitscope/studies/gaps/leak_findings.h>
#include <hitscope/studies/gaps/leak_overlays.h>

namespace hitscope {
namespace {

/// The leaks, and then the scene's own summary if it has any pairs, lines or judgements.
QString summaryWithLeaks(const Findings& findings, const LeakStudy& study) {
    const bool hasMore =
        !findings.pairs.empty() || !findings.lines.empty() || !findings.judgements.empty();
    return summariseLeaks(study) + (hasMore ? ' ' + summarySentence(findings) : QString());
}

} // namespace

std::shared_ptr<const LeakReport> reportLeaks(const Findings& findings, const LeakOptions& options,
                                              const Progress& progress) {
    // The report's functions keep these two alive, for its list as well.
    const auto study =
        std::make_shared<const LeakStudy>(findLeaks(findings.scene, options, progress));
    const auto scene = std::make_shared<const PreparedScene>(findings.scene);

    auto report = std::make_shared<LeakReport>();
    report->overlay.summary = summaryWithLeaks(findings, *study);
    report->overlay.legend = leakLegend(*study);
    report->overlay.map = study->map;
    report->overlay.paint = [study](QPainter& painter, const Viewport& view) {
        paintThinWalls(painter, view, study->pixels);
        paintLeaks(painter, view, *study);
    };
    if (study->whyUndecided.isEmpty())
        report->openings = leakList(*scene, *study);
    report->leakCount = std::ssize(study->leaks);
    report->illustrate = [scene, study](const Finding& finding,
                                        int side) -> std::optional<Illustration> {
        if (finding.figure("closesRoom") == nullptr)
            return std::nullopt;
        return renderLeakCloseUps(*scene, *study, finding, side);
    };
    return report;
}

std::shared_ptr<const LeakReport>
reportLeaksIfMap(const Findings& findings, const LeakOptions& options, const Progress& progress) {
    try {
        return isMap(findings.scene) ? reportLeaks(findings, options, progress) : nullptr;
    } catch (const InputError&) {
        return nullptr;
    }
}

} // namespace hitscope
