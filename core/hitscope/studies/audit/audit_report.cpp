#include <hitscope/studies/audit/audit_report.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/report/writers.h>
#include <hitscope/studies/audit/fault_picture.h>

namespace hitscope {
namespace {

using ArtFindings = std::vector<const ArtFinding*>;

/// The fault name that every failing finding is given for the report writers.
constexpr const char* auditFault = "audit";

ArtFindings filterBySeverity(ArtFindings findings, Severity severity) {
    std::erase_if(findings,
                  [&](const ArtFinding* finding) { return finding->fault.severity != severity; });
    return findings;
}

Problems collectReadErrors(const Audit& audit) {
    Problems errors = audit.problems;
    std::erase_if(errors,
                  [](const Problem& problem) { return problem.severity != Severity::Error; });
    return errors;
}

FindingList makeAuditJsonList(const char* key, const ArtFindings& findings) {
    return {.key = key, .size = findings.size(), .at = [&findings](std::size_t index) {
                const ArtFinding& found = *findings[index];
                Finding finding{
                    .figures = {{"file", found.file},
                                {"frame", found.frame.isEmpty() ? Figure::Value() : found.frame},
                                {"kind", QString(found.fault.kindWord())},
                                {"severity", QString(severityWord(found.fault.severity))},
                                {"at", orNull(found.fault.at)},
                                {"message", found.fault.sentence},
                                {"mend", found.fault.suggestedFix}}};
                std::ranges::copy(found.fault.figures, std::back_inserter(finding.figures));
                return finding;
            }};
}

QByteArray writeAuditJson(const AuditReport& report) {
    const Audit& audit = *report.audit;
    JsonDocumentWriter document;
    document.add("version", reportFormat);
    document.add("settings",
                 {{"threshold", audit.settings.threshold}, {"stride", audit.settings.stride}});
    document.add("summary", {{"files", audit.files},
                             {"frames", audit.frames},
                             {"errors", filterBySeverity(report.open, Severity::Error).size()},
                             {"warnings", filterBySeverity(report.open, Severity::Warning).size()},
                             {"notes", filterBySeverity(report.open, Severity::Note).size()}});
    addFindings(document, makeAuditJsonList("findings", report.open));
    addFindings(document, makeAuditJsonList("accepted", report.accepted));
    document.beginArray("unreadable");
    for (const Problem& problem : collectReadErrors(audit))
        document.addItem({{"file", problem.file}, {"reason", problem.text()}});
    return document.finish();
}

QByteArray writeAuditCsv(const AuditReport& report) {
    QByteArray text =
        makeCsvHeader("file,frame,kind,severity,x,y,width,height,message,mend,accepted");
    for (const Problem& problem : collectReadErrors(*report.audit))
        text += (toCsvCell(problem.file) + ",,unread,error,,,,," + toCsvCell(problem.text()) +
                 ",,false\r\n")
                    .toUtf8();
    for (const ArtFindings* findings : {&report.open, &report.accepted})
        for (const ArtFinding* found : *findings) {
            const ArtFault& fault = found->fault;
            const QString place = fault.at ? QString("%1,%2,%3,%4")
                                                 .arg(fault.at->x)
                                                 .arg(fault.at->y)
                                                 .arg(fault.at->width)
                                                 .arg(fault.at->height)
                                           : ",,,";
            text += QStringList{toCsvCell(found->file),
                                toCsvCell(found->frame),
                                fault.kindWord(),
                                severityWord(fault.severity),
                                place,
                                toCsvCell(fault.sentence),
                                toCsvCell(fault.suggestedFix),
                                findings == &report.open ? "false" : "true"}
                        .join(',')
                        .toUtf8() +
                    "\r\n";
        }
    return text;
}

Finding toReportFinding(const Audit& audit, const ArtFinding& found, const QStringList& failOn) {
    const ArtFault& fault = found.fault;
    return {.kind = "art",
            .severity = fault.severity == Severity::Note ? Severity::None : Severity::Warning,
            .verdict = fault.kindWord(),
            .fault = failsAudit(fault, failOn) ? auditFault : nullptr,
            .figures = {{"index", std::int64_t{&found - audit.findings.data()}}},
            .sentence = found.title() + ": " + fault.sentence,
            .notes = {fault.suggestedFix},
            .name = found.title() + ": " + fault.kindWord() +
                    (fault.at ? " at " + pointText(fault.at->topLeft()) : QString())};
}

ReportPart makeAuditPart(const AuditReport& report, const QStringList& failOn) {
    const Audit& audit = *report.audit;
    ReportPart part{.name = report.name,
                    .settings = QString("threshold %1, stride %2")
                                    .arg(audit.settings.threshold)
                                    .arg(audit.settings.stride),
                    .summary = report.summary(),
                    .heading = "Art audit"};
    if (const Problems unread = collectReadErrors(audit); !unread.empty())
        part.lists.push_back(
            {"unread", "Unread files", nullptr, unread.size(), [unread](std::size_t index) {
                 Finding finding = unreadFinding(unread[index]);
                 finding.name = unread[index].file + " can be read";
                 return finding;
             }});
    for (const auto& [severity, title] : {std::pair(Severity::Error, "Errors"),
                                          {Severity::Warning, "Warnings"},
                                          {Severity::Note, "Notes"}}) {
        const ArtFindings listed = filterBySeverity(report.open, severity);
        part.lists.push_back({severityWord(severity), title, nullptr, listed.size(),
                              [&audit, listed, failOn](std::size_t at) {
                                  return toReportFinding(audit, *listed[at], failOn);
                              },
                              severity == Severity::Note ? Severity::None : Severity::Warning});
    }
    part.illustrate = [&audit, pictures = std::make_shared<FaultPictures>()](const Finding& finding,
                                                                             int side) {
        const ArtFinding* found =
            finding.figure("index") != nullptr ? &audit.findings[finding.count("index")] : nullptr;
        if (found == nullptr || found->art.file.path.isEmpty())
            return Illustration();
        return Illustration{
            .pictures = {{found->frame, pictures->picture(*found, audit.settings.threshold,
                                                          {side * 3 / 2, side})}}};
    };
    return part;
}

} // namespace

AuditReport::AuditReport(QString name, std::shared_ptr<const Audit> audit,
                         const AcceptedFindings& known)
    : name(std::move(name)), audit(std::move(audit)) {
    for (const ArtFinding& finding : this->audit->findings) {
        if (known.holds(finding))
            accepted.push_back(&finding);
        else
            open.push_back(&finding);
    }
}

QString AuditReport::summary() const {
    QStringList counts;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note})
        if (const std::int64_t count = std::ssize(filterBySeverity(open, severity)); count > 0)
            counts << counted(count, severityWord(severity));
    const std::int64_t unread = std::ssize(collectReadErrors(*audit));
    QString text;
    if (counts.isEmpty())
        text = accepted.empty() ? "No problems" : "No new problems";
    else
        text = listed(counts);
    text += " in " + counted(audit->frames, "frame") + " of " + counted(audit->files, "file") + '.';
    if (!accepted.empty())
        text += ' ' + counted(std::ssize(accepted), "finding is", "findings are") + " accepted.";
    if (unread != 0)
        text += ' ' + counted(unread, "file") + " could not be read.";
    return text;
}

QStringList auditFailWords() {
    return QStringList(artFaultWords.begin(), artFaultWords.end()) +
           QStringList{"error", "warning", "all"};
}

bool failsAudit(const ArtFault& fault, const QStringList& failOn) {
    return failOn.contains("all") || failOn.contains(fault.kindWord()) ||
           failOn.contains(severityWord(fault.severity)) ||
           (fault.severity == Severity::Error && failOn.contains("warning"));
}

QByteArray writeAuditReport(const AuditReport& report, ReportFormat format,
                            const QStringList& failOn, bool colour, const Progress& progress) {
    if (format == ReportFormat::Json)
        return writeAuditJson(report);
    if (format == ReportFormat::Csv)
        return writeAuditCsv(report);
    ReportPart part = makeAuditPart(report, failOn);
    // CI servers take a suite without tests for a broken one.
    if (format == ReportFormat::Junit)
        part.lists.push_back({.size = 1, .at = [&](std::size_t) {
                                  return Finding{.sentence = part.summary,
                                                 .name = "the art is audited"};
                              }});
    const auto writer = makeReportWriter(format, {.colour = colour, .failOnOthers = {auditFault}});
    writer->add(part, progress);
    return writer->finish();
}

} // namespace hitscope
