#include <hitscope/report/writers.h>

#include <hitscope/analysis/causes.h>
#include <hitscope/analysis/sentences.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/paint/pictures.h>
#include <hitscope/report/html_assets.h>
#include <hitscope/scene/phrases.h>

#include <QPainter>

namespace hitscope {
namespace {

/// Pictures are what makes a report large. The findings of the first page get large ones, the next get small ones,
/// and those past the second number get none.
constexpr int firstPage = 300;
constexpr int mostIllustrated = 20'000;

using Figures = std::vector<std::pair<QString, QString>>;

QString html(const QString& text) {
    return printable(text).toHtmlEscaped();
}

QString imageTag(const QImage& image, const QString& description) {
    return QString(R"(<img src="%1" width="%2" height="%3" alt="%4">)")
        .arg(pngDataUri(image), QString::number(image.width()), QString::number(image.height()), html(description));
}

template <typename Paint>
QString sliceFigure(QSize size, const QString& caption, const Paint& paint) {
    QImage image(size, QImage::Format_RGB32);
    QPainter painter(&image);
    paint(painter);
    painter.end();
    return "<figure>" + imageTag(image, caption) + "<figcaption>" + html(caption) + "</figcaption></figure>";
}

QString orNone(std::optional<Point> point) {
    return point ? pointText(*point) : "none";
}

QString placeText(const Box& box) {
    return sizeText(box.width, box.height) + " at " + pointText(box.topLeft());
}

struct Card {
    const SceneReport* report;
    const PairFinding* pair;
    const LineFinding* line;

    Verdict verdict() const { return pair != nullptr ? pair->result.verdict() : line->result.verdict(); }
    std::int64_t area() const { return pair != nullptr ? pair->result.area : 0; }
    /// Misses first, then contacts, each with the largest overlap first.
    std::pair<int, std::int64_t> rank() const {
        return {verdict() == Verdict::Missed ? 0 : verdict() == Verdict::Found ? 1 : 2, -area()};
    }
};

Figures figuresOf(const PairResult& result, int stride) {
    return {{"C", placeText(result.c)},
            {"True overlap", grouped(result.area) + " px"},
            {"First contact", orNone(result.first)},
            {"Sampled hit", orNone(result.hit)},
            {"Reads", grouped(result.reads) + " of " + grouped(pairSampleCount(result.c, stride))}};
}

Figures figuresOf(const LineFinding& line) {
    return {{"Crop", placeText(line.line.crop())},
            {"Box test", line.result.boxTest ? "blocked" : "clear"},
            {"First obstacle", orNone(line.result.first)},
            {"Sampled hit", orNone(line.result.hit)},
            {"Reads", grouped(line.result.reads) + " of " + counted(line.line.crop().area(), "pixel")}};
}

QString slicesOf(const Card& card, int side) {
    const PreparedScene& scene = card.report->findings.scene;
    if (const QSize size(3 * side + 16, side); card.line != nullptr)
        return sliceFigure(size, "Obstacles in the crop",
                           [&](QPainter& painter) { paintCrop(painter, size, scene, *card.line); });
    QString figures;
    for (const Slice slice : {Slice::A, Slice::B, Slice::Both}) {
        const QString caption = slice == Slice::Both
                                    ? "Both"
                                    : scene.idOf({true, slice == Slice::A ? card.pair->a : card.pair->b}) + " in C";
        figures += sliceFigure({side, side}, caption, [&](QPainter& painter) {
            paintPairSlice(painter, {side, side}, scene, *card.pair, slice);
        });
    }
    return figures;
}

QStringList notesOf(const Card& card, bool illustrated) {
    const Findings& findings = card.report->findings;
    const PreparedScene& scene = findings.scene;
    QStringList notes;
    if (illustrated)
        for (const Cause& cause : card.pair != nullptr ? causesOf(scene, *card.pair, thresholdLimits(scene, *card.pair))
                                                       : causesOf(scene, *card.line))
            notes << cause.sentence;
    if (const QString why =
            card.pair != nullptr ? findings.approximationOf(*card.pair) : findings.approximationOf(*card.line);
        !why.isEmpty())
        notes << "Approximate: " + why + '.';
    return notes;
}

QString cardHtml(const Card& card, std::size_t place, bool namesScene) {
    const bool illustrated = place < mostIllustrated;
    const Findings& findings = card.report->findings;
    const bool isPair = card.pair != nullptr;
    const char* verdict = verdictWord(isPair ? Question::Touch : Question::Sight, card.verdict());
    Figures figures = isPair ? figuresOf(card.pair->result, findings.scene.settings().stride) : figuresOf(*card.line);
    if (namesScene)
        figures.emplace_back("Scene", card.report->name);
    QString text =
        QString(
            R"(<article data-kind="%1" data-verdict="%2" data-area="%3" data-reads="%4"><div><h3><span class="tag %2">%2</span> %5</h3><dl>)")
            .arg(isPair ? "pair" : "line", verdict, QString::number(card.area()),
                 QString::number(isPair ? card.pair->result.reads : card.line->result.reads),
                 html(isPair ? sentence(findings, *card.pair) : sentence(findings, *card.line)));
    for (const auto& [name, value] : figures)
        text += "<div><dt>" + name + "</dt><dd>" + html(value) + "</dd></div>";
    text += "</dl>";
    for (const QString& note : notesOf(card, illustrated))
        text += "<p class=\"note\">" + html(note) + "</p>";
    return text + "</div>" +
           (illustrated ? "<div class=\"slices\">" + slicesOf(card, place < firstPage ? 140 : 64) + "</div>"
                        : QString()) +
           "</article>\n";
}

QString overviewHtml(const SceneReport& report) {
    const Findings& findings = report.findings;
    QString text = "<section><h2>" + html(report.name) + "</h2><p class=\"quiet\">" +
                   settingsPhrase(findings.scene.settings()) + "</p><div class=\"totals\">";
    const Tally pairs = findings.pairTally();
    const Tally lines = findings.lineTally();
    const auto total = [&](int count, const QString& noun, const QString& verb, bool bad) {
        const QString label = noun + (count == 1 ? " " : "s ") + verb;
        text +=
            QString(R"(<div class="%1"><b>%2</b>%3</div>)").arg(bad && count > 0 ? "bad" : "", grouped(count), label);
    };
    total(pairs.missed, "contact", "missed", true);
    total(lines.missed, "obstacle", "missed", true);
    total(pairs.total(), "pair", "tested", false);
    total(lines.total(), "sight line", "tested", false);
    if (!findings.judgements.empty())
        total(findings.failedExpectations(), "expectation", "failed", true);
    text += "</div><p>" + html(summarySentence(findings)) + "</p><div class=\"scene\">" +
            imageTag(annotatedScene(findings, report.name), "The annotated scene") + "</div>";
    for (const bool holds : {false, true})
        for (int index = 0; index < std::ssize(findings.judgements); ++index)
            if (findings.judgements[index].holds == holds)
                text +=
                    QString(R"(<p><span class="tag %1">%1</span> %2</p>)")
                        .arg(holds ? "holds" : "fails",
                             html(sentence(findings.scene.scene().expectations[index], findings.judgements[index])));
    return text + "</section>\n";
}

QString studyHtml(const StudySection& study) {
    QString text = "<section class=\"study\"><h2>" + html(study.title) + "</h2>";
    for (const QString& words : study.sentences)
        text += "<p>" + html(words) + "</p>";
    for (const QImage& picture : study.pictures)
        text += imageTag(picture, study.title);
    return text + "</section>\n";
}

} // namespace

QByteArray htmlReport(const std::vector<SceneReport>& scenes, const ReportOptions& options) {
    const QString title =
        "Hitscope report: " + html(scenes.size() == 1 ? scenes.front().name : counted(std::ssize(scenes), "scene"));
    QString text = htmlHead + ("<title>" + title + "</title></head>\n<body><h1>Collision and sight report</h1>\n");
    for (const Problem& problem : options.unreadable)
        text += "<p><span class=\"tag fails\">not read</span> " + html(problem.text()) + "</p>";
    std::vector<Card> cards;
    for (const SceneReport& report : scenes) {
        text += overviewHtml(report);
        for (const PairFinding& pair : report.findings.pairs)
            cards.push_back({&report, &pair, nullptr});
        for (const LineFinding& line : report.findings.lines)
            cards.push_back({&report, nullptr, &line});
    }
    std::ranges::stable_sort(cards, {}, &Card::rank);

    text += "<section><h2>Findings</h2>";
    if (cards.size() > mostIllustrated)
        text += QString("<p class=\"quiet\">The worst %1 have slices and causes. Open the scene in Hitscope to see "
                        "those of the rest.</p>")
                    .arg(grouped(mostIllustrated));
    text += htmlControls;
    text += "<div id=\"findings\">\n";
    std::vector<QString> written(cards.size());
    parallelFor(cards.size(), {},
                [&](std::size_t place) { written[place] = cardHtml(cards[place], place, scenes.size() > 1); });
    for (int index = 0; index < std::ssize(cards); ++index) {
        // The rest wait in a template, which a browser parses but does not lay out.
        if (index == firstPage)
            text += "<template id=\"rest\">";
        text += written[index];
    }
    text += cards.size() > firstPage ? "</template>" : "";
    text += "</div><p><button id=\"more\" hidden>Show more</button></p></section>\n";
    for (const SceneReport& report : scenes)
        for (const StudySection& study : report.studies)
            text += studyHtml(study);
    return (text + htmlScript + "</body></html>\n").toUtf8();
}

} // namespace hitscope
