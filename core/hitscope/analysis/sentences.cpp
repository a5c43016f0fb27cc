#include <hitscope/analysis/sentences.h>

#include <hitscope/analysis/contact_sentences.h>
#include <hitscope/analysis/cover_sentences.h>
#include <hitscope/analysis/hitbox_sentences.h>
#include <hitscope/analysis/walk_pins.h>
#include <hitscope/base/phrases.h>
#include <hitscope/scene/unread.h>
#include <hitscope/scene/words.h>

#include <QFileInfo>
#include <QStringBuilder>

namespace hitscope {
namespace {

QString describeTally(const Tally& tally, Question question) {
    const QString count =
        counted(tally.total(), question == Question::Touch ? "pair" : "sight line");
    if (tally.total() == 0)
        return count + '.';
    QString others;
    for (const auto& [number, verdict] : {std::pair(tally.phantom, Verdict::Phantom),
                                          {tally.detected, Verdict::Detected},
                                          {tally.filtered, Verdict::Filtered}})
        if (number > 0)
            others += grouped(number) + ' ' + verdictWord(question, verdict) + ", ";
    return QString("%1: %2 %3, %4 missed, %5%6 clear.")
        .arg(count, grouped(tally.found), verdictWord(question, Verdict::Found),
             grouped(tally.missed), others, grouped(tally.clear));
}

QString describeViewLimit(OutOfView why) {
    return why == OutOfView::ByRange ? "is out of its range" : "is outside its cone";
}

QString describeCentreLine(const PreparedScene& scene, const LineFinding& line) {
    const QString& from = scene.objectId(line.from);
    const QString& to = scene.objectId(line.to);
    const LineResult& result = line.result;
    if (result.outOfView != OutOfView::No)
        return QString("%1 cannot see %2: the target %3.")
            .arg(from, to, describeViewLimit(result.outOfView));
    if (!result.first)
        return QString("The game lets %1 see %2, and nothing blocks the line%3.")
            .arg(from, to,
                 result.boxTest && !result.unsampled ? ", though a box test would block the line"
                                                     : "");
    const QString obstacle = "the line is blocked by " + scene.objectId({true, result.blocker}) +
                             " at " + pointText(*result.first);
    if (result.unsampled)
        return QString("The game hides %2 from %1: %3.").arg(from, to, obstacle);
    const QString step = QString("a step of %1").arg(scene.settings().step);
    if (result.hit)
        return QString("The game hides %2 from %1: %3, and %4 stops after %5.")
            .arg(from, to, obstacle, step, counted(result.reads, "read"));
    return QString("The game lets %1 see %2, yet %3: %4 goes through it.")
        .arg(from, to, obstacle, step);
}

} // namespace

const char* verdictWord(Question question, Verdict verdict) {
    // In the order of Verdict.
    constexpr std::array words{"clear", "hit", "missed", "phantom", "detected", "filtered"};
    const bool isBlocked = verdict == Verdict::Found && question == Question::Sight;
    return isBlocked ? "blocked" : words[static_cast<std::size_t>(verdict)];
}

const char* gamePhrase(Question question, Verdict verdict) {
    // In the order of Verdict.
    constexpr std::array pairPhrases{"Game sees no hit",     "Game sees this hit",
                                     "Game misses this hit", "Game sees a false hit",
                                     "Sensor detects this",  "Game ignores this overlap"};
    constexpr std::array linePhrases{"Game allows sight", "Game blocks sight",
                                     "Game misses this wall", "Game sees a false wall"};
    const auto index = static_cast<std::size_t>(verdict);
    return question == Question::Touch ? pairPhrases[index] : linePhrases.at(index);
}

QString pairSentence(const QString& a, const QString& b, const PairResult& result, int stride) {
    if (result.verdict() == Verdict::Phantom)
        return u"The game sees a hit, yet " % a % u" and " % b %
               u" do not touch: only their boxes overlap.";
    if (!result.first)
        return QStringLiteral("The game sees no hit, and ") % a % u" and " % b %
               u" do not touch: " %
               (result.c.empty() ? QStringView(u"their boxes are apart.")
                                 : QStringView(u"only their boxes overlap."));
    const QString touch = a % u" and " % b % u" touch by " % grouped(result.area) % u" px";
    if (result.unsampled)
        return u"The game sees a hit: their boxes overlap, and " % touch % u'.';
    const QString reading =
        u"reading every " % (stride == 1 ? QString() : ordinal(stride) + ' ') % u"pixel";
    if (result.hit)
        return u"The game sees a hit: " % touch % u", and " % reading % u" finds it after " %
               counted(result.reads, QStringLiteral("read")) % u'.';
    return u"The game sees no hit, yet " % touch % u": " % reading % u" misses it.";
}

QString pairSentence(const QStringList& ids, const Raster& a, const Raster& b,
                     const PairResult& result, const Settings& settings) {
    return comparesShapes(settings.test, a.geometry(), b.geometry())
               ? ContactDescription(ids, a, b, settings).sentence(result)
               : pairSentence(ids[0], ids[1], result, settings.stride);
}

QString sentence(const Findings& findings, const PairFinding& pair) {
    const auto& sprites = findings.scene.scene().sprites;
    if (const QString doubt =
            doubtAbout(findings.scene, Question::Touch, {true, pair.a}, {true, pair.b}, {});
        !doubt.isEmpty())
        return QString("The collision of %1 and %2 is undecided: %3.")
            .arg(sprites[pair.a].id, sprites[pair.b].id, doubt);
    if (!findings.scene.scene().testsPair(sprites[pair.a], sprites[pair.b]))
        return QString("The game never tests %1 against %2. They %3.")
            .arg(sprites[pair.a].id, sprites[pair.b].id,
                 pair.result.first ? "touch by " + grouped(pair.result.area) + " px"
                                   : "do not touch");
    return pairSentence({sprites[pair.a].id, sprites[pair.b].id}, findings.scene.rasters()[pair.a],
                        findings.scene.rasters()[pair.b], pair.result, findings.scene.settings());
}

QString sentence(const Findings& findings, const LineFinding& line) {
    const PreparedScene& scene = findings.scene;
    const QString& from = scene.objectId(line.from);
    const QString& to = scene.objectId(line.to);
    const LineResult& result = line.result;
    if (const QString doubt =
            doubtAbout(scene, Question::Sight, line.from, line.to, result.findDecidingObstacle());
        !doubt.isEmpty())
        return QString("Sight from %1 to %2 is undecided: %3.").arg(from, to, doubt);
    if (result.goesByShare)
        return anyPixelSentence(from, to, *result.share);
    return (describeCentreLine(scene, line) + ' ' + coverSentence(to, result)).trimmed();
}

QString sentence(const Expectation& expectation, const Judgement& judgement, OutOfView outOfView) {
    if (expectation.walk)
        return walkPinSentence(expectation, judgement);
    if (expectation.cover)
        return coverPinPhrase(expectation) + (judgement.holds ? "." : ", but it does not.");
    if (expectation.reach)
        return reachPinPhrase(expectation.a, *expectation.reach) +
               (judgement.holds ? "." : ", but it does not.");
    const bool isPair = expectation.question == Question::Touch;
    const QString expected =
        QString(isPair ? "%1 and %2 should %3touch" : "%1 should %3see %2")
            .arg(expectation.a, expectation.b, expectation.answer ? "" : "not ") +
        (expectation.byGame ? " in the game" : "");
    if (judgement.holds)
        return expected + '.';
    if (outOfView != OutOfView::No)
        return expected + ", but now the target " + describeViewLimit(outOfView) + '.';
    if (expectation.byGame && isPair)
        return expected + (expectation.answer ? ", but it sees no hit." : ", but it sees a hit.");
    if (expectation.byGame)
        return expected +
               (expectation.answer ? ", but it blocks the line." : ", but it allows sight.");
    if (!judgement.first && !isPair && expectation.answer)
        return expected + ", but now none of it is visible.";
    if (!judgement.first)
        return expected +
               (isPair ? ", but now they do not." : ", but now nothing blocks the line.");
    if (isPair)
        return expected + QString(", but now they do, by %1 px from %2.")
                              .arg(grouped(judgement.area), pointText(*judgement.first));
    return expected + ", but now the line is blocked at " + pointText(*judgement.first) + '.';
}

QString sourcePhrase(const PreparedScene& scene, int sprite, Point pixel) {
    const Sprite& own = scene.scene().sprites[sprite];
    const auto& record = scene.scene().import;
    QStringList parts{record ? QFileInfo(record->file.path).fileName() : QString(),
                      record ? record->level : QString(), "layer " + own.source.layer};
    const auto texel = scene.rasters()[sprite].texelAt(pixel);
    if (const auto tile = texel ? own.loaded.picture->tileAt(*texel) : std::nullopt)
        parts << "cell " + pointText(tile->cell)
              << (tile->name.isEmpty() ? QString()
                                       : tile->name + ", used in " + counted(tile->uses, "cell"));
    else if (!own.source.object.isEmpty())
        parts << "object " + own.source.object;
    parts.removeAll(QString());
    return parts.join(", ");
}

QString summarySentence(const Findings& findings) {
    const auto summary = [&](Question question, const Tally& tally, const char* noun) {
        const QString doubt = whyUntestable(findings.scene.scene(), question);
        return doubt.isEmpty() ? describeTally(tally, question)
                               : QString("%1 are undecided: %2.").arg(noun, doubt);
    };
    QString text = summary(Question::Touch, findings.pairTally(), "Pairs") + ' ' +
                   summary(Question::Sight, findings.lineTally(), "Sight lines");
    int undecided = 0;
    for (int index = 0; index < std::ssize(findings.judgements); ++index)
        if (!findings.whyUndecided(index).isEmpty())
            ++undecided;
    if (const auto pinned = std::ssize(findings.judgements); pinned > 0)
        text += QString(" %1: %2 held, %3 failed%4.")
                    .arg(counted(pinned, "expectation"),
                         grouped(pinned - findings.failedExpectations()),
                         grouped(findings.failedExpectations() - undecided),
                         undecided > 0 ? ", " + grouped(undecided) + " undecided" : "");
    return text;
}

QString settingsPhrase(const Settings& settings) {
    QString phrase = QString("threshold %1").arg(settings.effectiveThreshold());
    if (settings.test == PairTest::Sampled)
        phrase += QString(", stride %1").arg(settings.stride);
    if (settings.sight == SightTest::Stepped)
        phrase += QString(", step %1").arg(settings.step);
    phrase += QString(", corners %1, engine %2")
                  .arg(cornerWords()[static_cast<int>(settings.corners)],
                       engineTraits(settings.engine).key);
    if (settings.test != PairTest::Sampled)
        phrase += ", test " + pairTestWords()[static_cast<int>(settings.test)];
    if (settings.sight != SightTest::Stepped)
        phrase += ", sight " + sightTestWords()[static_cast<int>(settings.sight)];
    return phrase;
}

} // namespace hitscope
