#include "reporting.h"

#include "terminal.h"

#include <hitscope/analysis/sentences.h>
#include <hitscope/scene/phrases.h>

namespace hitscope::cli {

Option failOnMissedOption() {
    return {"fail-on", "missed", "also exit with 1 when sampling misses a contact or an obstacle"};
}

Findings findAllIn(const PreparedScene& scene, const QString& file) {
    try {
        return findAll(scene, terminalProgress("Checking " + file));
    } catch (const InputError& error) {
        throw InputError(file, error.problem().place, error.problem().cause);
    }
}

Exit deliverReport(const Invocation& invocation, const std::vector<SceneReport>& reports, bool asList,
                   const Problems& unreadable) {
    const ReportOptions options{invocation.deliversInColour(), !invocation.choices("fail-on", {"missed"}).isEmpty(),
                                asList, unreadable};
    auto format = static_cast<ReportFormat>(reportFormatWords().indexOf(invocation.format()));
    if (!invocation.has("format"))
        format = reportFormatOf(invocation.text("output")).value_or(format);
    invocation.deliver(writeReport(reports, format, options));

    Exit status = Exit::Done;
    const auto fail = [&](const SceneReport& report, const QString& why) {
        printMessage("failed: " + report.name + ": " + why);
        status = Exit::Failed;
    };
    for (const SceneReport& report : reports) {
        const Findings& findings = report.findings;
        for (int index = 0; index < std::ssize(findings.judgements); ++index)
            if (!findings.judgements[index].holds)
                fail(report, sentence(findings.scene.scene().expectations[index], findings.judgements[index]));
        const int contacts = findings.pairTally().missed;
        const int obstacles = findings.lineTally().missed;
        if (options.failOnMissed && contacts + obstacles > 0)
            fail(report,
                 "sampling missed " + counted(contacts, "contact") + " and " + counted(obstacles, "obstacle") + '.');
    }
    return status;
}

} // namespace hitscope::cli
