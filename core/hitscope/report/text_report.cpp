#include <hitscope/report/writers.h>

#include <hitscope/analysis/sentences.h>
#include <hitscope/scene/phrases.h>

namespace hitscope {
namespace {

class TextWriter {
public:
    explicit TextWriter(bool colour) : colour_(colour) {}

    void add(const SceneReport& report) {
        const Findings& findings = report.findings;
        text += (text.isEmpty() ? "" : "\n") + styled(printable(report.name), "1") + " (" +
                settingsPhrase(findings.scene.settings()).toUtf8() + ")\n";
        heading("Pairs", findings.pairs.size());
        for (const PairFinding& pair : findings.pairs) {
            const PairResult& result = pair.result;
            verdict(Question::Touch, result.verdict(), sentence(findings, pair));
            detail(QString("C is %1 at %2%3; %4%5")
                       .arg(sizeText(result.c.width, result.c.height), pointText(result.c.topLeft()),
                            at("; first contact", result.first), counted(result.reads, "read"),
                            at(", hit", result.hit)));
            approximation(findings.approximationOf(pair));
        }
        heading("Sight lines", findings.lines.size());
        for (const LineFinding& line : findings.lines) {
            const Box crop = line.line.crop();
            verdict(Question::Sight, line.result.verdict(), sentence(findings, line));
            detail(QString("crop is %1 at %2; %3 of its %4%5; box test says %6")
                       .arg(sizeText(crop.width, crop.height), pointText(crop.topLeft()),
                            counted(line.result.reads, "read"), counted(crop.area(), "pixel"),
                            at(", hit", line.result.hit), line.result.boxTest ? "blocked" : "clear"));
            approximation(findings.approximationOf(line));
        }
        heading("Expectations", findings.judgements.size());
        for (int index = 0; index < std::ssize(findings.judgements); ++index) {
            const Judgement& judgement = findings.judgements[index];
            row(judgement.holds ? "holds" : "FAILS", judgement.holds ? "32" : "1;31",
                sentence(findings.scene.scene().expectations[index], judgement));
        }
        text += '\n' + summarySentence(findings).toUtf8() + '\n';
    }

    QByteArray text;

private:
    static QString at(const QString& what, std::optional<Point> point) {
        return point ? what + " at " + pointText(*point) : QString();
    }

    QByteArray styled(const QString& words, const QByteArray& style) const {
        return colour_ ? "\x1b[" + style + 'm' + words.toUtf8() + "\x1b[0m" : words.toUtf8();
    }
    void heading(const QString& title, std::size_t count) {
        if (count > 0)
            text += '\n' + styled(title, "1") + '\n';
    }
    void row(const QString& word, const QByteArray& style, const QString& words) {
        text += "  " + styled(word.leftJustified(9), style) + printable(words).toUtf8() + '\n';
    }
    void verdict(Question question, Verdict found, const QString& words) {
        row(verdictWord(question, found),
            found == Verdict::Missed  ? "1;35"
            : found == Verdict::Found ? "33"
                                      : "36",
            words);
    }
    void detail(const QString& words) { text += QByteArray(11, ' ') + styled(printable(words), "2") + '\n'; }
    void approximation(const QString& why) {
        if (!why.isEmpty())
            detail("approximate: " + why);
    }

    bool colour_;
};

} // namespace

QByteArray textReport(const std::vector<SceneReport>& scenes, const ReportOptions& options) {
    TextWriter writer(options.colour);
    for (const SceneReport& scene : scenes)
        writer.add(scene);
    return writer.text;
}

} // namespace hitscope
