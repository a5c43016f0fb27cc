#include <hitscope/studies/replay/replay_summary.h>

#include <hitscope/base/phrases.h>
#include <hitscope/collision/separation.h>
#include <hitscope/scene/words.h>
#include <hitscope/studies/replay/characters.h>
#include <hitscope/studies/replay/replay_findings.h>

namespace hitscope {
namespace {

/// Measuring a gap renders both sprites, which is too slow for millions of events.
constexpr int maxMeasuredEvents = 500;

struct EventTally {
    int count = 0;
    int worstEvent = 0;
    double worstTime = 0;
    std::int64_t largestOverlap = 0;
    std::optional<double> widestGap{};
};

/// The widest gap of a run and its tick. Of a long run, only ticks spread evenly over it are
/// measured.
std::optional<std::pair<double, Tick>>
findWidestGapInRun(const Replay& replay, const ReplayEvent& event, const Progress& progress) {
    std::optional<std::pair<double, Tick>> widest;
    const Tick length = event.lastTick - event.tick;
    const Tick parts = std::min<Tick>(length, 16);
    for (Tick part = 0; part <= parts; ++part) {
        const Tick tick = event.tick + length * part / std::max<Tick>(parts, 1);
        const auto a = replay.rasteriseActor(event.a, tick);
        const auto b = replay.rasteriseActor(event.b, tick);
        if (!a || !b)
            continue;
        try {
            const auto gap = clearance(*a, b->against(*a), progress);
            if (gap && (!widest || gap->distance > widest->first))
                widest = {gap->distance, tick};
        } catch (const InputError&) {
            // Two whole tile layers are too large to measure.
            return std::nullopt;
        }
    }
    return widest;
}

QString sceneTestWord(const Replay& replay) {
    return pairTestWords()[static_cast<int>(replay.scene().settings().test)];
}

/// A miss of the scene's test is hypothetical when the game's hits fit another test better.
bool isHypotheticalMiss(const Replay& replay, EventKind kind) {
    return kind == EventKind::Missed && replay.fit().cases > 0 &&
           findBestFittingTest(replay) != sceneTestWord(replay);
}

QString describeFaultGroup(const Replay& replay, EventKind kind, const QString& a, const QString& b,
                           const EventTally& tally, int contacts) {
    const QString times = tally.count == 1 ? "once" : grouped(tally.count) + " times";
    const QString both = a + " and " + b;
    const bool byShapes = replay.scene().settings().test != PairTest::Sampled;
    if (kind == EventKind::SightMissed)
        return QString("The game lets %1 see %2 through an obstacle %3.").arg(a, b, times);
    if (kind == EventKind::Tunnelled)
        return QString("The game sees no hit %1 as %2 pass through each other between ticks.")
            .arg(times, both);
    const QString contactSentence =
        " Their pixels touch " + (contacts == 1 ? "once" : grouped(contacts) + " times") + '.';
    if (isHypotheticalMiss(replay, kind))
        return QString("%3 would miss the contact of %1 %2, but the game's hits fit another test.")
            .arg(both, times, byShapes ? "The hitboxes" : "Sampling");
    if (kind == EventKind::Missed || kind == EventKind::GameMissed) {
        const char* behaviour = "says that nothing hit";
        if (kind == EventKind::Missed)
            behaviour = byShapes ? "tests shapes and sees no hit" : "samples and sees no hit";
        return QString("The game %1 %2 while %3 touch, by up to %4 px.")
                   .arg(behaviour, times, both, grouped(tally.largestOverlap)) +
               contactSentence;
    }
    QString gap;
    if (tally.widestGap.value_or(0) != 0) {
        gap = ", with a gap of up to " + decimal(*tally.widestGap, 1) + " px";
        if (tally.count > maxMeasuredEvents)
            gap += " in the first " + grouped(maxMeasuredEvents);
    }
    return QString("The game %1 %2 while %3 do not touch%4.")
               .arg(kind == EventKind::Phantom ? "sees a hit by " + sceneTestWord(replay)
                                               : "says that they hit",
                    times, both, gap) +
           contactSentence;
}

std::vector<std::pair<QString, std::int64_t>> countDifferencesByTest(const Replay& replay) {
    const GameFit& fit = replay.fit();
    std::vector<std::pair<QString, std::int64_t>> all{
        {"exact", fit.againstExact}, {"sampled", fit.againstSampled}, {"boxes", fit.againstBoxes}};
    if (replay.scene().settings().test == PairTest::Hitboxes)
        all.emplace_back(sceneTestWord(replay), fit.againstHitboxes);
    return all;
}

QString describeGameFit(const Replay& replay) {
    const QString best = findBestFittingTest(replay);

    const GameFit& fit = replay.fit();
    const Settings& settings = replay.scene().settings();
    const QString stride = QString("sampling at stride %1").arg(settings.stride);
    QString advice;
    if (best != sceneTestWord(replay))
        advice = best == "exact" ? " Set the test to sampled and the stride to 1."
                                 : " Set the test to " + best + '.';
    QString bestPhrase = stride;
    if (best == "boxes")
        bestPhrase = "a test of boxes";
    else if (best == "hitboxes")
        bestPhrase = "the hitboxes";
    else if (best == "exact")
        bestPhrase = "the exact test";
    QString hitboxClause;
    if (settings.test == PairTest::Hitboxes)
        hitboxClause = "from the hitboxes in " + grouped(fit.againstHitboxes) + ", ";
    return QString("The game's hits fit %1 best. Of %2 of overlapping boxes, the game differs "
                   "%7from boxes in %3, from %4 in "
                   "%5, and from the exact test in %6.")
               .arg(bestPhrase, counted(fit.cases, "case"), grouped(fit.againstBoxes), stride,
                    grouped(fit.againstSampled), grouped(fit.againstExact), hitboxClause) +
           advice;
}

} // namespace

std::vector<FaultGroup> groupReplayFaults(const Replay& replay, const Progress& progress) {
    const Characters characters = findCharacters(replay.binding(), progress);
    // An instance maps to its sprite. A piece keeps its actor index, which is above all sprites.
    const auto toSceneActor = [&](int actor) {
        return characters
            .firstActors[replay.toSpriteIndex(actor) < 0 ? actor : replay.toSpriteIndex(actor)];
    };
    std::map<std::tuple<EventKind, int, int>, EventTally> tallies;
    for (int index = 0; index < replay.events().size(); ++index) {
        progress.check();
        const ReplayEvent& event = replay.events()[index];
        int one = toSceneActor(event.a);
        int other = toSceneActor(event.b);
        if (!isAboutSight(event.kind) && other < one)
            std::swap(one, other);
        EventTally& tally = tallies[{event.kind, one, other}];
        const bool hasGap =
            event.kind == EventKind::Phantom || event.kind == EventKind::GameInvented;
        const auto widest = hasGap && tally.count < maxMeasuredEvents
                                ? findWidestGapInRun(replay, event, progress)
                                : std::nullopt;
        const auto gap = widest ? std::optional(widest->first) : std::nullopt;
        ++tally.count;
        if (tally.count == 1 || gap > tally.widestGap || event.area > tally.largestOverlap) {
            tally.worstEvent = index;
            tally.worstTime = widest ? static_cast<double>(widest->second) : event.time();
        }
        tally.widestGap = std::max(tally.widestGap, gap);
        tally.largestOverlap = std::max(tally.largestOverlap, event.area);
    }
    std::vector<FaultGroup> groups;
    for (const auto& [key, tally] : tallies) {
        const auto [kind, one, other] = key;
        const ReplayEvent& worst = replay.events()[tally.worstEvent];
        Finding finding = makeFinding(replay, worst);
        if (finding.fault == nullptr)
            continue;
        const auto touching = tallies.find({EventKind::Contact, one, other});
        const int contacts = touching != tallies.end() ? touching->second.count : 0;
        finding.subjects = QStringList{characters.names[one], characters.names[other]};
        finding.sentence = describeFaultGroup(replay, kind, finding.subjects[0],
                                              finding.subjects[1], tally, contacts);
        finding.figures = {{"a", finding.subjects[0]},
                           {"b", finding.subjects[1]},
                           {"kind", finding.verdict},
                           {"count", tally.count},
                           {"contacts", contacts},
                           {"widestGap", orNull(tally.widestGap)},
                           {"largestOverlap", tally.largestOverlap},
                           {"worstTick", static_cast<Tick>(std::floor(tally.worstTime))}};
        groups.push_back({std::move(finding), tally.worstEvent, tally.worstTime});
    }
    std::ranges::stable_sort(groups, std::greater(), [&](const FaultGroup& group) {
        return std::pair(!isHypotheticalMiss(replay, replay.events()[group.worstEvent].kind),
                         group.finding.count("count"));
    });
    return groups;
}

QString findBestFittingTest(const Replay& replay) {
    if (replay.fit().cases == 0)
        return {};
    const QString own = sceneTestWord(replay);
    return std::ranges::min(
               countDifferencesByTest(replay), {},
               [&](const auto& test) { return std::pair(test.second, test.first != own); })
        .first;
}

QStringList describeReplayOverview(const Replay& replay) {
    QStringList all{summarySentence(replay)};
    if (const QString why = replay.approximation(); !why.isEmpty())
        all << "Approximate: " + why + '.';
    if (replay.fit().cases > 0)
        all << describeGameFit(replay);
    return all;
}

} // namespace hitscope
