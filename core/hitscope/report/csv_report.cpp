#include <hitscope/report/writers.h>

#include <hitscope/base/phrases.h>

namespace hitscope {
namespace {

QStringList pointCells(const Point* point) {
    return point != nullptr ? QStringList{QString::number(point->x), QString::number(point->y)}
                            : QStringList{"", ""};
}

QStringList toCsvCells(const Finding& finding) {
    const auto findValue = [&](const char* name) {
        const Figure* figure = finding.figure(name);
        return figure != nullptr ? figure->value : Figure::Value();
    };
    const auto number = [&](const char* name) {
        return findValue(name).index() == 0 ? QString() : QString::number(finding.count(name));
    };
    const Figure::Value hit = findValue("hit");
    const Figure::Value boxTest = findValue("boxTest");
    const Figure* reason = finding.figure("reason");
    const Point corner = finding.place.topLeft();
    const Point size{finding.place.width, finding.place.height};
    QString boxTestCell;
    if (boxTest.index() != 0)
        boxTestCell = std::get<bool>(boxTest) ? "true" : "false";

    QStringList cells{finding.kind, toCsvCell(finding.subjects.value(0)),
                      toCsvCell(finding.subjects.value(1)), finding.verdict};
    cells << pointCells(finding.place.empty() ? nullptr : &corner);
    cells << pointCells(finding.place.empty() ? nullptr : &size);
    cells << number("area");
    cells << pointCells(finding.at ? &*finding.at : nullptr);
    cells << pointCells(std::get_if<Point>(&hit));
    cells << number("reads");
    cells << boxTestCell;
    cells << (reason != nullptr ? toCsvCell(reason->text()) : QString());
    return cells;
}

class CsvWriter final : public ReportWriter {
public:
    void add(const ReportPart& part, const Progress& progress) override {
        for (const FindingList& list : part.lists)
            list.forEach([&](const Finding& finding) {
                progress.check();
                text_ += (toCsvCells(finding) << toCsvCell(part.name)).join(',').toUtf8() + "\r\n";
            });
    }

    QByteArray finish() override { return text_; }

private:
    QByteArray text_ =
        makeCsvHeader("kind,a,b,verdict,x,y,width,height,area,first_x,first_y,hit_x,hit_"
                      "y,reads,box_test,approximate,scene");
};

} // namespace

QByteArray makeCsvHeader(const QByteArray& headings) {
    // Excel takes a file without the byte-order mark for a legacy code page.
    return "\xef\xbb\xbf" + headings + "\r\n";
}

QString toCsvCell(const QString& text) {
    QString cell = printable(text);
    if (const QString start = cell.trimmed().left(1);
        !start.isEmpty() && QString("=+-@＝＋－＠").contains(start))
        cell.prepend('\'');
    if (cell.contains('"') || cell.contains(',') || cell.contains(';'))
        cell = '"' + cell.replace('"', "\"\"") + '"';
    return cell;
}

std::unique_ptr<ReportWriter> makeCsvWriter(const ReportOptions& /*options*/) {
    return std::make_unique<CsvWriter>();
}

} // namespace hitscope
