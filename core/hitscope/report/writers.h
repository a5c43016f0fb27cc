#pragma once

#include <hitscope/io/json_field.h>
#include <hitscope/paint/pictures.h>
#include <hitscope/report/report.h>

namespace hitscope {

class JsonDocumentWriter;

/// One scene as a writer sees it.
struct ReportPart {
    QString name{};
    QString settings{};
    QString summary{};
    /// The members of its JSON that come before the lists.
    std::vector<Figure> figures{};
    std::vector<FindingList> lists{};
    /// Both are null where there are no pictures.
    std::function<QImage(const QString& title)> overview{};
    std::function<Illustration(const Finding&, int side)> illustrate{};
    /// The user's notes on the scene.
    QString notes{};
    std::vector<StudySection> studies{};
    /// Set for a scene that could not be read, whose one finding says so.
    std::optional<Problem> failure{};
    QString heading = "Collision and sight report";
};

/// What a search of the walls adds to a scene's report. It owns all that it refers to.
struct LeakReport {
    SceneOverlay overlay{};
    /// Every opening in the walls; nothing when the search was undecided.
    std::optional<FindingList> openings{};
    /// How many of those are faults.
    std::int64_t leakCount = 0;
    /// Gives nothing for a finding that is not one of the openings.
    std::function<std::optional<Illustration>(const Finding&, int side)> illustrate{};
};

/// The report must outlive the part.
ReportPart makeReportPart(const SceneReport& report);
ReportPart makeReportPart(const Problem& unreadable);

/// Takes a report a scene at a time, and keeps only what it has written.
class ReportWriter {
public:
    virtual ~ReportWriter() = default;
    virtual void add(const ReportPart& part, const Progress& progress) = 0;
    virtual QByteArray finish() = 0;

    /// When set, the writer may stream the start of a long report to it, and `finish` gives the
    /// rest.
    std::function<void(const QByteArray&)> spill{};
};

/// Of the options, `unreadable` is left to the caller.
std::unique_ptr<ReportWriter> makeReportWriter(ReportFormat format, const ReportOptions& options);
/// The words of --fail-on with what they imply: every gap is a leak.
QStringList withImpliedFaults(QStringList failOn);
QStringList listFailingFaults(const ReportOptions& options);

/// Each is defined in its own file, such as text_report.cpp.
std::unique_ptr<ReportWriter> makeTextWriter(const ReportOptions& options);
std::unique_ptr<ReportWriter> makeJsonWriter(const ReportOptions& options);
std::unique_ptr<ReportWriter> makeCsvWriter(const ReportOptions& options);
std::unique_ptr<ReportWriter> makeHtmlWriter(const ReportOptions& options);
std::unique_ptr<ReportWriter> makeJunitWriter(const ReportOptions& options);

/// Makes the findings and their texts on all cores, and hands the texts over in order.
void formatInParallel(const FindingList& list, const Progress& progress,
                      const std::function<void(const Finding&, QByteArray&)>& write,
                      const std::function<void(const QByteArray&)>& take);
/// How much text a writer buffers before it calls `spill`.
constexpr qsizetype spillBytes = 1 << 20;

/// For other tables in CSV: their first line, and a user's text as a cell, which no spreadsheet
/// runs as a formula.
QByteArray makeCsvHeader(const QByteArray& headings);
QString toCsvCell(const QString& text);

/// For other documents in JSON.
Json figuresToJson(const std::vector<Figure>& figures);
void addFigures(JsonDocumentWriter& document, const std::vector<Figure>& figures);
void addFindings(JsonDocumentWriter& document, const FindingList& list);

} // namespace hitscope
