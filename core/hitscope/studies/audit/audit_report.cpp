#include <hitscope/studies/audit/audit_report.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/atlas/atlas.h>
#include <hitscope/io/json.h>
#include <hitscope/report/writers.h>
#include <hitscope/studies/audit/fault_picture.h>

namespace hitscope {
namespace {

using ArtFindings = std::vector<const ArtFinding*>;

/// The fault name that every failing finding is given for the report writers.
constexpr const char* auditFault = "audit";

ArtFindings filterBySeverity(const std::vector<ArtFinding>& findings, Severity severity) {
    ArtFindings kept;
    for (const ArtFinding& finding : findings)
        if (finding.fault.severity == severity)
            kept.push_back(&finding);
    return kept;
}

/// Alike for an image and its copy in an atlas or another folder. Empty for other faults.
QString identifyCopies(const ArtFinding& finding) {
    if (finding.pixels.isEmpty() || !finding.fault.at || finding.fault.kind == ArtFaultKind::Jitter)
        return {};
    return withoutImageExtension(finding.frame.section('/', -1)) + '\n' + finding.fault.sentence;
}

/// The first finding of each cause takes the later ones as its `others`.
std::vector<ArtFinding> groupByCause(const ArtFindings& findings) {
    std::vector<ArtFinding> groups;
    QHash<QString, std::size_t> groupByKey;
    for (const ArtFinding* finding : findings) {
        const QString copies = identifyCopies(*finding);
        const std::size_t group =
            groupByKey.value(finding->cause, groupByKey.value(copies, groups.size()));
        if (group < groups.size())
            groups[group].others.push_back(*finding);
        else
            groups.push_back(*finding);
        for (const QString& key : {finding->cause, copies})
            if (!key.isEmpty())
                groupByKey.insert(key, group);
    }
    return groups;
}

Problems collectReadErrors(const Audit& audit) {
    Problems errors = audit.problems;
    std::erase_if(errors,
                  [](const Problem& problem) { return problem.severity != Severity::Error; });
    return errors;
}

Json toAuditJson(const ArtFinding& found) {
    std::vector<Figure> figures{{"file", found.file},
                                {"frame", found.frame.isEmpty() ? Figure::Value() : found.frame},
                                {"kind", QString(found.fault.kindWord())},
                                {"severity", QString(severityWord(found.fault.severity))},
                                {"at", orNull(found.fault.at)},
                                {"message", found.fault.sentence},
                                {"mend", found.fault.suggestedFix}};
    std::ranges::copy(found.fault.figures, std::back_inserter(figures));
    Json json = figuresToJson(figures);
    json["places"] = found.countPlaces();
    if (found.inDetectedSheet)
        json["cellSize"] = Point{found.art.grid->cellWidth, found.art.grid->cellHeight};
    for (const ArtFinding& other : found.others)
        json["others"].push_back(toAuditJson(other));
    return json;
}

QByteArray writeAuditJson(const AuditReport& report) {
    const Audit& audit = *report.audit;
    JsonDocumentWriter document;
    document.add("version", reportFormat);
    document.add("settings", {{"threshold", audit.settings.threshold},
                              {"stride", audit.settings.stride},
                              {"sampled", audit.settings.gameSamples}});
    document.add("summary", {{"files", audit.files},
                             {"frames", audit.frames},
                             {"levels", audit.levels},
                             {"errors", filterBySeverity(report.open, Severity::Error).size()},
                             {"warnings", filterBySeverity(report.open, Severity::Warning).size()},
                             {"notes", filterBySeverity(report.open, Severity::Note).size()}});
    for (const auto& [key, findings] :
         {std::pair("findings", &report.open), {"accepted", &report.accepted}}) {
        document.beginArray(key);
        for (const ArtFinding& finding : *findings)
            document.addItem(toAuditJson(finding));
    }
    document.beginArray("unreadable");
    for (const Problem& problem : collectReadErrors(audit))
        document.addItem({{"file", problem.file}, {"reason", problem.text()}});
    document.beginArray("sheets");
    for (const DetectedSheet& sheet : audit.sheets)
        document.addItem({{"file", sheet.file},
                          {"cellSize", Point{sheet.grid.cellWidth, sheet.grid.cellHeight}},
                          {"frames", sheet.frames}});
    document.add("excluded", std::vector<QString>(audit.excluded.begin(), audit.excluded.end()));
    return document.finish();
}

QByteArray writeAuditCsv(const AuditReport& report) {
    QByteArray text =
        makeCsvHeader("file,frame,kind,severity,x,y,width,height,message,mend,accepted,places");
    for (const Problem& problem : collectReadErrors(*report.audit))
        text += (toCsvCell(problem.file) + ",,unread,error,,,,," + toCsvCell(problem.text()) +
                 ",,false,\r\n")
                    .toUtf8();
    for (const std::vector<ArtFinding>* findings : {&report.open, &report.accepted})
        for (const ArtFinding& found : *findings) {
            const ArtFault& fault = found.fault;
            const QString place = fault.at ? QString("%1,%2,%3,%4")
                                                 .arg(fault.at->x)
                                                 .arg(fault.at->y)
                                                 .arg(fault.at->width)
                                                 .arg(fault.at->height)
                                           : ",,,";
            text += QStringList{toCsvCell(found.file),
                                toCsvCell(found.frame),
                                fault.kindWord(),
                                severityWord(fault.severity),
                                place,
                                toCsvCell(fault.sentence),
                                toCsvCell(fault.suggestedFix),
                                findings == &report.open ? "false" : "true",
                                QString::number(found.countPlaces())}
                        .join(',')
                        .toUtf8() +
                    "\r\n";
        }
    return text;
}

Finding toReportFinding(const AuditReport& report, const ArtFinding& found,
                        const QStringList& failOn) {
    const ArtFault& fault = found.fault;
    QStringList notes{fault.suggestedFix};
    QStringList otherTitles;
    for (const ArtFinding& other : found.others)
        if (other.title() != found.title())
            otherTitles << (other.file == found.file ? other.title().mid(other.file.size() + 2)
                                                     : other.title());
    otherTitles.removeAll(QString());
    otherTitles.removeDuplicates();
    if (!otherTitles.isEmpty())
        notes << "Also in " + listFirstFew(otherTitles) + '.';
    return {.kind = "art",
            .severity = fault.severity == Severity::Note ? Severity::None : Severity::Warning,
            .verdict = fault.kindWord(),
            .fault = failsAudit(fault, failOn) ? auditFault : nullptr,
            .figures = {{"index", std::int64_t{&found - report.open.data()}}},
            .sentence = found.title() + ": " + found.describe(),
            .notes = notes,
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
                    .heading = "Audit"};
    part.notes = describeScope(audit).join('\n');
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
                              [&report, listed, failOn](std::size_t at) {
                                  return toReportFinding(report, *listed[at], failOn);
                              },
                              severity == Severity::Note ? Severity::None : Severity::Warning});
    }
    part.illustrate = [&report, pictures = std::make_shared<FaultPictures>()](
                          const Finding& finding, int side) {
        const ArtFinding* found =
            finding.figure("index") != nullptr ? &report.open[finding.count("index")] : nullptr;
        if (found == nullptr || !found->canBeShown())
            return Illustration();
        return Illustration{
            .pictures = {{found->frame, pictures->picture(*found, report.audit->settings.threshold,
                                                          {side * 3 / 2, side})}}};
    };
    return part;
}

} // namespace

AuditReport::AuditReport(QString name, std::shared_ptr<const Audit> audit,
                         const AcceptedFindings& known)
    : name(std::move(name)), audit(std::move(audit)) {
    ArtFindings fresh;
    ArtFindings held;
    for (const ArtFinding& finding : this->audit->findings)
        if (known.holds(finding))
            held.push_back(&finding);
        else
            fresh.push_back(&finding);
    open = groupByCause(fresh);
    accepted = groupByCause(held);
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
    text += " in " + counted(audit->frames, "frame");
    if (audit->levels > 0)
        text += " and " + counted(audit->levels, "level");
    text += " of " + counted(audit->files, "file") + '.';
    if (!accepted.empty())
        text += ' ' + counted(std::ssize(accepted), "finding is", "findings are") + " accepted.";
    if (unread != 0)
        text += ' ' + counted(unread, "file") + " could not be read.";
    return text;
}

QStringList describeScope(const Audit& audit) {
    QStringList sheets;
    for (const DetectedSheet& sheet : audit.sheets)
        sheets << QString("%1 (%2 of %3 px)")
                      .arg(QFileInfo(sheet.file).fileName(), counted(sheet.frames, "cell"),
                           sizeText(sheet.grid.cellWidth, sheet.grid.cellHeight));
    QStringList sentences;
    if (!sheets.isEmpty())
        sentences << "Sliced into frames: " + listFirstFew(sheets) + '.';
    if (!audit.excluded.isEmpty())
        sentences << "Excluded: " + listFirstFew(audit.excluded) + '.';
    return sentences;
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
