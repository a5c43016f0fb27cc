#include "studying.h"

#include <hitscope/formats/image/images.h>
#include <hitscope/paint/sheet.h>
#include <hitscope/scene/phrases.h>

namespace hitscope::cli {

void deliverStudy(const Invocation& invocation, const StudyOutput& output) {
    const std::optional<ReportFormat> format =
        reportFormatOf(invocation.has("format") ? "study." + invocation.format() : invocation.text("output"));
    if (format == ReportFormat::Json)
        return invocation.deliver(output.json());
    if (format == ReportFormat::Png)
        return invocation.deliver(encodePng(studySheet(output.section())));
    QString text;
    for (const QString& line : output.lines())
        text += printable(line) + '\n';
    invocation.deliver(text.toUtf8());
}

QStringList tableLines(const std::vector<QStringList>& rows, Qt::Alignment alignment) {
    std::vector<qsizetype> widths(rows.front().size());
    for (const QStringList& row : rows)
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    QStringList lines{QString()};
    for (const QStringList& row : rows) {
        QString line;
        for (qsizetype column = 0; column < row.size(); ++column)
            line += "  " + (alignment == Qt::AlignRight ? row[column].rightJustified(widths[column])
                                                        : row[column].leftJustified(widths[column]));
        while (line.endsWith(' '))
            line.chop(1);
        lines << line;
    }
    return lines;
}

} // namespace hitscope::cli
