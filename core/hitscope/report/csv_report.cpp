#include <hitscope/report/writers.h>

#include <hitscope/analysis/sentences.h>
#include <hitscope/scene/phrases.h>

namespace hitscope {
namespace {

/// A user's text as a cell. A leading apostrophe keeps a spreadsheet from running it as a formula.
QString textCell(const QString& text) {
    QString cell = printable(text);
    if (const QString start = cell.trimmed().left(1); !start.isEmpty() && QString("=+-@＝＋－＠").contains(start))
        cell.prepend('\'');
    if (cell.contains('"') || cell.contains(',') || cell.contains(';'))
        cell = '"' + cell.replace('"', "\"\"") + '"';
    return cell;
}

QStringList pointCells(std::optional<Point> point) {
    return point ? QStringList{QString::number(point->x), QString::number(point->y)} : QStringList{"", ""};
}

QStringList boxCells(const Box& box) {
    return pointCells(box.topLeft()) + pointCells(Point{box.width, box.height});
}

} // namespace

QByteArray csvReport(const std::vector<SceneReport>& scenes) {
    // Excel takes a file without the byte-order mark for a legacy code page.
    QByteArray text =
        "\xef\xbb\xbf"
        "kind,a,b,verdict,x,y,width,height,area,first_x,first_y,hit_x,hit_y,reads,box_test,approximate,scene\r\n";
    for (const SceneReport& report : scenes) {
        const Findings& findings = report.findings;
        const auto addRow = [&](const char* kind, const QString& a, const QString& b, const char* verdict,
                                QStringList figures) {
            figures.resize(12);
            text += (QStringList{kind, textCell(a), textCell(b), verdict} + figures << textCell(report.name))
                        .join(',')
                        .toUtf8() +
                    "\r\n";
        };
        for (const PairFinding& pair : findings.pairs) {
            const PairResult& result = pair.result;
            addRow("pair", findings.scene.idOf({true, pair.a}), findings.scene.idOf({true, pair.b}),
                   verdictWord(Question::Touch, result.verdict()),
                   boxCells(result.c) << QString::number(result.area) << pointCells(result.first)
                                      << pointCells(result.hit) << QString::number(result.reads) << ""
                                      << textCell(findings.approximationOf(pair)));
        }
        for (const LineFinding& line : findings.lines) {
            const LineResult& result = line.result;
            addRow("line", findings.scene.idOf(line.from), findings.scene.idOf(line.to),
                   verdictWord(Question::Sight, result.verdict()),
                   boxCells(line.line.crop())
                       << "" << pointCells(result.first) << pointCells(result.hit) << QString::number(result.reads)
                       << (result.boxTest ? "true" : "false") << textCell(findings.approximationOf(line)));
        }
        for (int index = 0; index < std::ssize(findings.judgements); ++index) {
            const Expectation& expected = findings.scene.scene().expectations[index];
            addRow(expected.question == Question::Touch ? "expect pair" : "expect line", expected.a, expected.b,
                   findings.judgements[index].holds ? "holds" : "fails", {});
        }
    }
    return text;
}

} // namespace hitscope
