#include "reporting.h"
#include "terminal.h"

#include <hitscope/base/phrases.h>
#include <hitscope/studies/audit/audit_files.h>
#include <hitscope/studies/audit/audit_report.h>

namespace hitscope::cli {
namespace {

Exit runAudit(const Invocation& invocation) {
    const QStringList& paths = invocation.arguments();
    const QStringList failOn = invocation.choices("fail-on", auditFailWords());
    const ReportFormat format = invocation.reportFormat();
    const Settings overrides = invocation.applyOverrides({});
    AuditSettings settings{overrides.effectiveThreshold(), overrides.stride,
                           invocation.has("sampled") || invocation.has("stride")};
    const QString acceptedFile =
        invocation.has("accepted") ? invocation.text("accepted") : findAcceptedFile(paths);
    if (invocation.has("accepted") && !invocation.has("accept") && !QFileInfo::exists(acceptedFile))
        throw InputError(
            acceptedFile, {},
            "there is no such file; add --accept to make it from the current findings");
    AcceptedFindings accepted(acceptedFile, settings);
    settings.exclusions = readExclusions(acceptedFile);
    for (const QString& written : invocation.texts("exclude")) {
        // A path may count from here, or from any folder that is audited.
        settings.exclusions << resolveExclusion(written, QDir::current());
        for (const QString& path : paths)
            settings.exclusions << resolveExclusion(written, path);
    }

    const auto audit = Auditor().run(paths, settings, terminalProgress("Auditing"));
    if (audit->files == 0 && !hasError(audit->problems))
        throw InputError(
            paths.join(", "), {},
            "there is no image, atlas, level or file of shapes in this folder or below it" +
                QString(audit->excluded.isEmpty() ? "" : ", but for what is excluded"));
    if (invocation.has("accept")) {
        reportProblems(acceptFindings(acceptedFile, audit->findings, settings));
        accepted = AcceptedFindings(acceptedFile, settings);
        printMessage("the accepted findings are in " + acceptedFile);
    }
    const AuditReport report(paths.join(", "), audit, accepted);
    invocation.deliver(writeAuditReport(report, format, failOn,
                                        !invocation.has("output") && outputTakesColour(),
                                        terminalProgress("Reporting")));

    std::ranges::for_each(audit->problems, printProblem);
    if (accepted.entriesAtOtherSettings() > 0 && !report.open.empty())
        printProblem({Severity::Warning,
                      acceptedFile,
                      {},
                      counted(accepted.entriesAtOtherSettings(), "entry was", "entries were") +
                          " accepted at another threshold or stride, and not at these"});
    std::vector<const ArtFinding*> failed;
    for (const ArtFinding& finding : report.open)
        if (failsAudit(finding.fault, failOn))
            failed.push_back(&finding);
    if (!failed.empty())
        printMessage("failed: " + failed.front()->title() + ": " + failed.front()->fault.sentence +
                     (failed.size() > 1
                          ? " That is the worst of " + grouped(std::ssize(failed)) + '.'
                          : QString()));
    if (hasError(audit->problems))
        return Exit::BadInput;
    return failed.empty() ? Exit::Done : Exit::Failed;
}

} // namespace

Command auditCommand() {
    std::vector<Option> options{
        {"fail-on", "KIND",
         "exit with 1 on a finding of this kind or severity: " + listed(auditFailWords(), "or") +
             "; join them with commas"},
        {"accepted", "FILE",
         "the findings that never fail; the default is the nearest hitscope-accepted.json"},
        {"accept", "", "add the current findings to that file"},
        {"exclude", "PATTERN",
         "leave out the folders and files of this name or path, in which * stands for anything; "
         "may be repeated"},
        {"sampled", "",
         "the game samples pixels, so thin parts are warnings; --stride says so too"}};
    std::ranges::copy_if(
        Command{.overridesSettings = true}.allOptions(), std::back_inserter(options),
        [](const Option& option) {
            return QStringList{"threshold", "stride", "engine"}.contains(option.name);
        });
    return {.name = "audit",
            .arguments = "FOLDER|FILE...",
            .maxArguments = std::numeric_limits<int>::max(),
            .summary = "Find missing colliders, wrong layers, stray pixels, jitter and bad "
                       "hitboxes in all the levels and art of a folder.",
            .options = options,
            .formats = {"text", "json", "csv", "html", "junit"},
            .writesReport = true,
            .examples = {"audit art", "audit art -o audit.html", "audit game --exclude prototypes",
                         "audit art --accept",
                         "audit art --fail-on warning --format junit -o audit.xml"},
            .run = runAudit};
}

} // namespace hitscope::cli
