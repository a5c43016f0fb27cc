#include <hitscope/analysis/sentences.h>

#include <hitscope/scene/phrases.h>
#include <hitscope/scene/words.h>

#include <QFileInfo>

namespace hitscope {
namespace {

QString tallyPhrase(const Tally& tally, Question question) {
    const QString count = counted(tally.total(), question == Question::Touch ? "pair" : "sight line");
    if (tally.total() == 0)
        return count + '.';
    return QString("%1: %2 %3, %4 missed, %5 clear.")
        .arg(count, grouped(tally.found), verdictWord(question, Verdict::Found), grouped(tally.missed),
             grouped(tally.clear));
}

} // namespace

const char* verdictWord(Question question, Verdict verdict) {
    if (verdict == Verdict::Found)
        return question == Question::Touch ? "hit" : "blocked";
    return verdict == Verdict::Missed ? "missed" : "clear";
}

QString pairSentence(const QString& a, const QString& b, const PairResult& result, int stride) {
    if (result.c.empty())
        return QString("%1 and %2 do not touch: their boxes are apart.").arg(a, b);
    if (!result.first)
        return QString("%1 and %2 do not touch: only their boxes overlap.").arg(a, b);
    const QString touch = QString("%1 and %2 touch by %3 px").arg(a, b, grouped(result.area));
    const QString reading = stride == 1 ? "reading every pixel" : "reading every " + ordinal(stride) + " pixel";
    if (result.hit)
        return touch + ", and " + reading + " finds it after " + counted(result.reads, "read") + '.';
    return touch + ", but " + reading + " misses it.";
}

QString sentence(const Findings& findings, const PairFinding& pair) {
    const auto& sprites = findings.scene.scene().sprites;
    if (const QString doubt = doubtAbout(findings.scene, Question::Touch, {true, pair.a}, {true, pair.b}, {});
        !doubt.isEmpty())
        return QString("Whether %1 and %2 touch cannot be told: %3.")
            .arg(sprites[pair.a].id, sprites[pair.b].id, doubt);
    return pairSentence(sprites[pair.a].id, sprites[pair.b].id, pair.result, findings.scene.settings().stride);
}

QString sentence(const Findings& findings, const LineFinding& line) {
    const PreparedScene& scene = findings.scene;
    const QString& from = scene.idOf(line.from);
    const QString& to = scene.idOf(line.to);
    const LineResult& result = line.result;
    if (const QString doubt = doubtAbout(scene, Question::Sight, line.from, line.to, result.first); !doubt.isEmpty())
        return QString("Whether %1 sees %2 cannot be told: %3.").arg(from, to, doubt);
    if (!result.first)
        return QString("%1 sees %2%3.").arg(from, to, result.boxTest ? ", though a box test would say no" : "");
    const QString blocked = QString("%1 cannot see %2: %3 is in the way at %4")
                                .arg(from, to, scene.idOf({true, result.blocker}), pointText(*result.first));
    const QString step = QString("a step of %1").arg(scene.settings().step);
    if (result.hit)
        return blocked + ", and " + step + " stops after " + counted(result.reads, "read") + '.';
    return blocked + ", but " + step + " goes through it.";
}

QString sentence(const Expectation& expectation, const Judgement& judgement) {
    const bool isPair = expectation.question == Question::Touch;
    const QString expected = QString(isPair ? "%1 and %2 should %3touch" : "%1 should %3see %2")
                                 .arg(expectation.a, expectation.b, expectation.answer ? "" : "not ");
    if (judgement.holds)
        return expected + '.';
    if (!judgement.first)
        return expected + (isPair ? ", but now they do not." : ", but now nothing is in the way.");
    if (isPair)
        return expected + QString(", but now they do, by %1 px from %2.")
                              .arg(grouped(judgement.area), pointText(*judgement.first));
    return expected + ", but now the line is blocked at " + pointText(*judgement.first) + '.';
}

QString sourcePhrase(const PreparedScene& scene, int sprite, Point pixel) {
    const Sprite& own = scene.scene().sprites[sprite];
    const auto& record = scene.scene().import;
    QStringList parts{record ? QFileInfo(record->file.path).fileName() : QString(), record ? record->level : QString(),
                      "layer " + own.source.layer};
    const auto texel = scene.rasters()[sprite].texelAt(pixel);
    if (const auto cell = texel ? own.loaded.picture->cellAt(*texel) : std::nullopt)
        parts << "cell " + pointText(*cell);
    else if (!own.source.object.isEmpty())
        parts << "object " + own.source.object;
    parts.removeAll(QString());
    return parts.join(", ");
}

QString summarySentence(const Findings& findings) {
    QString text =
        tallyPhrase(findings.pairTally(), Question::Touch) + ' ' + tallyPhrase(findings.lineTally(), Question::Sight);
    int undecided = 0;
    for (int index = 0; index < std::ssize(findings.judgements); ++index)
        undecided += findings.whyUndecided(index).isEmpty() ? 0 : 1;
    if (const auto pinned = std::ssize(findings.judgements); pinned > 0)
        text += QString(" %1: %2 held, %3 failed%4.")
                    .arg(counted(pinned, "expectation"), grouped(pinned - findings.failedExpectations()),
                         grouped(findings.failedExpectations() - undecided),
                         undecided > 0 ? ", " + grouped(undecided) + " undecided" : "");
    return text;
}

QString settingsPhrase(const Settings& settings) {
    return QString("threshold %1, stride %2, step %3, corners %4, engine %5")
        .arg(settings.effectiveThreshold())
        .arg(settings.stride)
        .arg(settings.step)
        .arg(cornerWords()[static_cast<int>(settings.corners)], factsOf(settings.engine).key);
}

} // namespace hitscope
