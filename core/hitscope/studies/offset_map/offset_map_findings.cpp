#include <hitscope/studies/offset_map/offset_map_findings.h>

#include <hitscope/analysis/contact_sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/scene/words.h>

namespace hitscope {
namespace {

/// "when rock is moved by (3, 4), with hero in frame "kick""
QString casePhrase(const OffsetMapDetails& details, const MissCase& at) {
    QStringList frames;
    if (details.a->names.size() > 1)
        frames << details.idOfA() + " in frame " + inQuotes(details.a->names[at.frameA]);
    if (details.b->names.size() > 1)
        frames << details.idOfB() + " in frame " + inQuotes(details.b->names[at.frameB]);
    const QString move =
        "after moving " + details.idOfB() + " by " + pointText(at.move - details.standing);
    return frames.isEmpty() ? move : move + ", with " + frames.join(" and ");
}

QString strideAdviceSentence(const OffsetMapDetails& details) {
    const StrideMisses& best = details.bestStride();
    const StrideMisses& shown = details.shownStride();
    const QString missed = details.tolerance == 0
                               ? "nothing"
                               : "no overlap above " + grouped(details.tolerance) + " px";
    QString comparison;
    if (best.stride != shown.stride)
        comparison =
            QString("; stride %1 takes %2").arg(shown.stride).arg(decimal(shown.meanReads, 1));
    return QString("The cheapest stride that misses %1 is %2, with %3 reads a test on average%4.")
        .arg(missed, QString::number(best.stride), decimal(best.meanReads, 1), comparison);
}

QStringList sampledTestSentences(const OffsetMapDetails& details) {
    const StrideMisses& shown = details.shownStride();
    const QString stride = QString::number(shown.stride);
    const qsizetype framePairs = details.a->names.size() * details.b->names.size();
    const QString contacts =
        QString("%1 in which %2 and %3 touch%4")
            .arg(counted(details.scan->touching, "position"), details.idOfB(), details.idOfA(),
                 framePairs > 1 ? ", over " + grouped(framePairs) + " pairs of frames" : "");
    QStringList all;
    if (shown.worst) {
        const QString percent =
            shown.missRate < 0.0001 ? "under 0.01" : decimal(100 * shown.missRate);
        all << QString("Stride %1 misses %2 (%3%) of the %4.")
                   .arg(stride, grouped(shown.missed), percent, contacts);
        all << QString("The largest overlap that it misses is %1 px, %2.")
                   .arg(grouped(shown.largestMissed), casePhrase(details, *shown.worst));
    } else {
        all << QString("Stride %1 misses none of the %2.").arg(stride, contacts);
    }
    return all << strideAdviceSentence(details);
}

QStringList boxTestSentences(const OffsetMapDetails& details) {
    const WrongMoves& phantom = details.map->phantom;
    const std::int64_t cases = details.scan->cases;
    const double percent = 100.0 * static_cast<double>(phantom.count) / static_cast<double>(cases);
    QStringList all;
    all << QString("The game has a false hit in %1 (%2%) of the %3 in which the boxes of %4 and %5 "
                   "meet.")
               .arg(grouped(phantom.count), decimal(percent), counted(cases, "position"),
                    details.idOfA(), details.idOfB());
    if (phantom.worst)
        all << QString("The farthest from contact has a gap of %1 px, %2.")
                   .arg(decimal(phantom.size, 1), casePhrase(details, *phantom.worst));
    return all;
}

QString hitboxMissSentence(const OffsetMapDetails& details) {
    const WrongMoves& missed = details.map->missed;
    if (!missed.worst)
        return "The game misses no contact.";
    return "The game misses " + counted(missed.count, "contact") + ". The largest is " +
           decimal(missed.size) + " px, " + casePhrase(details, *missed.worst) + '.';
}

QString hitboxPhantomSentence(const OffsetMapDetails& details) {
    const WrongMoves& phantom = details.map->phantom;
    if (phantom.count == 0)
        return "The game has no false hits.";
    QString text = "The game has " + counted(phantom.count, "false hit") + '.';
    if (phantom.worst)
        text += " The worst is " + decimal(phantom.size, 1) + " px short of the art, " +
                casePhrase(details, *phantom.worst) + '.';
    return text;
}

/// ", judged by "foot" on its right"; empty when the map is of everything.
QString focusPhrase(const HitboxFocus& focus) {
    constexpr std::array sides{" on its right", " on its left", " above it", " below it"};
    QString phrase;
    if (!focus.shape.isEmpty())
        phrase += " by " + inQuotes(focus.shape);
    if (focus.side)
        phrase += sides[static_cast<std::size_t>(*focus.side)];
    return phrase.isEmpty() ? phrase : ", judged" + phrase;
}

QStringList hitboxTestSentences(const OffsetMapDetails& details) {
    const Raster& a = details.a->rasters.front();
    const Raster& b = details.b->rasters.front();
    const QStringList ids{details.idOfA(), details.idOfB()};
    const bool isEmpty =
        details.map->hits + details.map->missed.count + details.map->phantom.count == 0;
    if (isEmpty && findPossibleRelations(Collider(a), Collider(b)).areAllFiltered())
        return {"The game does not test " + ids.join(" against ") + " at any position: " +
                ContactDescription(ids, a, b, details.scene.settings()).filterPhrase() + '.'};
    const OffsetMap& map = *details.map;
    const QString summary =
        QString("Of the positions of %1 around %2%3, shapes and pixels agree on a hit in %4, and "
                "disagree in %5.")
            .arg(details.idOfB(), details.idOfA(), focusPhrase(details.focus), grouped(map.hits),
                 grouped(map.missed.count + map.phantom.count));
    return {summary, hitboxMissSentence(details), hitboxPhantomSentence(details)};
}

/// `worst` has a %1 for the size of the worst case.
QString wrongMovesText(const WrongMoves& wrong, const QString& worst) {
    return grouped(wrong.count) + (wrong.worst ? worst.arg(decimal(wrong.size, 1)) : QString());
}

} // namespace

QStringList offsetMapSentences(const OffsetMapDetails& details) {
    if (details.scan && details.scan->touching == 0)
        return {QString("%1 and %2 touch nowhere, because one has no solid pixel. Add art that is "
                        "not transparent, or lower the threshold.")
                    .arg(details.idOfA(), details.idOfB())};
    QStringList all;
    switch (details.test()) {
    case PairTest::Sampled:
        all = sampledTestSentences(details);
        break;
    case PairTest::Boxes:
        all = boxTestSentences(details);
        break;
    case PairTest::Hitboxes:
        all = hitboxTestSentences(details);
        break;
    }
    if (const QString reason = details.approximation(); !reason.isEmpty())
        all << "Approximate: " + reason + '.';
    return all;
}

std::vector<Figure> offsetMapFigures(const OffsetMapDetails& details) {
    const OffsetMap& map = *details.map;
    std::vector<Figure> all;
    switch (details.test()) {
    case PairTest::Sampled: {
        const StrideMisses& best = details.bestStride();
        const QString cost =
            QString("%1, at %2 reads a test").arg(best.stride).arg(decimal(best.meanReads, 1));
        all = {{nullptr, details.shownStride().largestMissed, "Worst miss", " px"},
               {nullptr, cost, "Best stride"}};
        break;
    }
    case PairTest::Boxes:
        all = {{nullptr, map.phantom.count, "False hits"},
               {nullptr, map.hits, "True hits"},
               {nullptr, decimal(map.phantom.size, 1) + " px", "Widest gap"}};
        break;
    case PairTest::Hitboxes:
        all = {{nullptr, map.hits, "True hits"},
               {nullptr, wrongMovesText(map.missed, ", by up to %1 px"), "Missed"},
               {nullptr, wrongMovesText(map.phantom, ", up to %1 px short"), "False hit"}};
        break;
    }
    if (const QString reason = details.approximation(); !reason.isEmpty())
        all.push_back({nullptr, reason, "Approximate"});
    return all;
}

FindingList offsetMapFaults(const OffsetMapDetails& details) {
    std::vector<Finding> all;
    // Only hitboxes can be wrong both ways, so only they have a sentence for each.
    const auto addFault = [&](const char* fault, const auto& hitboxSentence) {
        const QString sentence = details.test() == PairTest::Hitboxes
                                     ? hitboxSentence(details)
                                     : offsetMapSentences(details).mid(0, 2).join(' ');
        all.push_back({.severity = Severity::Warning, .fault = fault, .sentence = sentence});
    };
    if (details.map->missed.size > details.tolerance)
        addFault("missed", hitboxMissSentence);
    // Against a sprite with no solid pixel there is no gap to measure.
    const WrongMoves& phantom = details.map->phantom;
    const bool isTolerated =
        details.tolerance > 0 && phantom.worst && phantom.size <= details.tolerance;
    if (phantom.count > 0 && !isTolerated)
        addFault("phantom", hitboxPhantomSentence);
    return {.size = all.size(), .at = [all](std::size_t index) { return all[index]; }};
}

} // namespace hitscope
