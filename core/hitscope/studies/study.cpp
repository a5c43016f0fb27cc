#include <hitscope/studies/study.h>

#include <hitscope/analysis/scene_findings.h>
#include <hitscope/analysis/sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/io/json.h>
#include <hitscope/report/writers.h>
#include <hitscope/scene/unread.h>

#include <QRegularExpression>

namespace hitscope {
namespace {

/// The result's sentences, after one that names what could not be read.
QStringList summariseResult(const StudyResult& result) {
    const FindingList unread = unreadInputs(result.scene.scene());
    if (unread.size == 0)
        return result.sentences;
    const QString others =
        unread.size > 1 ? " The same applies to " + counted(unread.size - 1, "more input") + '.'
                        : "";
    return QStringList(unread.at(0).sentence + '.' + others) + result.sentences;
}

/// Padded to line up: to the right where a column holds figures.
QStringList formatTableLines(const std::vector<QStringList>& rows) {
    QStringList lines(std::ssize(rows));
    for (qsizetype column = 0; !rows.empty() && column < rows.front().size(); ++column) {
        qsizetype width = 0;
        for (const QStringList& row : rows)
            width = std::max(width, row[column].size());
        const bool isFigure = rows.back()[column].left(1).contains(QRegularExpression("[-(\\d]"));
        for (qsizetype line = 0; line < lines.size(); ++line) {
            const QString& cell = rows[line][column];
            lines[line] +=
                "  " + (isFigure ? cell.rightJustified(width) : cell.leftJustified(width));
        }
    }
    return lines.replaceInStrings(QRegularExpression(" +$"), {});
}

std::vector<QImage> makePictures(const StudyResult& result) {
    return result.pictures ? result.pictures() : std::vector<QImage>();
}

QByteArray studyText(const StudyResult& result) {
    QStringList details = result.table ? formatTableLines(result.table()) : QStringList();
    constexpr int verdictWidth = 12;
    result.findings.forEach([&](const Finding& finding) {
        details << (finding.verdict + ' ').leftJustified(verdictWidth) + finding.sentence;
        for (const QString& note : finding.notes)
            details << QString(verdictWidth, ' ') + note;
    });
    QString text;
    for (const QString& line :
         summariseResult(result) + (details.isEmpty() ? details : QStringList("") + details))
        text += printable(line) + '\n';
    return text.toUtf8();
}

QByteArray studyJson(const Study& study, const StudyResult& result) {
    JsonDocumentWriter document;
    document.add("version", reportFormat);
    document.add("study", study.command);
    addFigures(document, settingsFigures(result.scene.settings()));
    addFindings(document, unreadInputs(result.scene.scene()));
    if (result.addJson)
        result.addJson(document);
    return document.finish();
}

} // namespace

std::vector<ReportFormat> Study::formats() const {
    std::vector all{ReportFormat::Text, ReportFormat::Json, ReportFormat::Html};
    if (hasPictures)
        all.push_back(ReportFormat::Png);
    return all;
}

QString whyUndecided(const Study& study, const StudyRequest& request) {
    const Scene& scene = request.scene.scene();
    for (const QString& id : request.subjects) {
        const ObjectRef subject = request.scene.object(id);
        if (!subject.isSprite)
            continue;
        QString cause = whyUntestable(scene, scene.sprites[subject.index], study.about);
        if (!cause.isEmpty())
            return cause;
    }
    return study.subjects == Study::Subjects::Pair ? QString() : whyUntestable(scene, study.about);
}

StudySection makeStudySection(const StudyResult& result) {
    constexpr std::size_t maxNamed = 8;
    StudySection section{result.title, summariseResult(result), makePictures(result)};
    const FindingList& findings = result.findings;
    for (std::size_t index = 0; index < std::min(findings.size, maxNamed); ++index)
        section.sentences << QString("#%1: ").arg(index + 1) + findings.at(index).sentence;
    if (findings.size > maxNamed)
        section.sentences << "And " + grouped(findings.size - maxNamed) + " more.";
    return section;
}

QByteArray writeStudy(const Study& study, const StudyResult& result, const QString& name,
                      ReportFormat format) {
    if (format == ReportFormat::Json)
        return studyJson(study, result);
    if (format == ReportFormat::Text)
        return studyText(result);
    if (format == ReportFormat::Png) {
        const StudySection section = makeStudySection(result);
        return encodePng(renderStudySheet(section.title, section.sentences, section.pictures));
    }
    const auto illustrate = [&](const Finding& finding, int side) {
        return result.illustrate ? result.illustrate(finding, side) : Illustration();
    };
    const auto writer = makeReportWriter(format, {});
    writer->add({.name = name,
                 .settings = settingsPhrase(result.scene.settings()),
                 .lists = {result.findings},
                 .illustrate = illustrate,
                 .notes = result.scene.scene().reportNotes,
                 .studies = {{result.title, summariseResult(result), makePictures(result)}}},
                {});
    return writer->finish();
}

} // namespace hitscope
