#include <hitscope/studies/replay/replay_summary.h>

#include <hitscope/base/phrases.h>
#include <hitscope/collision/separation.h>
#include <hitscope/scene/words.h>
#include <hitscope/studies/replay/replay_findings.h>

namespace hitscope {
namespace {

/// Measuring a gap renders both sprites, which is too slow for millions of events.
constexpr int mostMeasured = 500;

struct EventTally {
    int count = 0;
    int worstEvent = 0;
    double worstTime = 0;
    std::int64_t largestOverlap = 0;
    std::optional<double> widestGap{};
};

/// The widest gap of a run and its tick. Of a long run, only ticks spread evenly over it are
/// measured.
std::optional<std::pair<double, Tick>> widestGapOf(const Replay& replay, const ReplayEvent& event,
                                                   const Progress& progress) {
    std::optional<std::pair<double, Tick>> widest;
    const Tick length = event.lastTick - event.tick;
    for (Tick part = 0, parts = std::min<Tick>(length, 16); part <= parts; ++part) {
        const Tick tick = event.tick + length * part / std::max<Tick>(parts, 1);
        const auto a = replay.rasterOf(event.a, tick);
        const auto b = replay.rasterOf(event.b, tick);
        try {
            if (const auto gap = a && b ? clearance(*a, b->against(*a), progress) : std::nullopt;
                gap && (!widest || gap->distance > widest->first))
                widest = {gap->distance, tick};
        } catch (const InputError&) {
            // Two whole tile layers are too large to measure.
            return std::nullopt;
        }
    }
    return widest;
}

QString ownTest(const Replay& replay) {
    return pairTestWords()[static_cast<int>(replay.scene().settings().test)];
}

/// A miss of the scene's test is only a supposition when the game's own hits show that it has
/// another.
bool isSupposed(const Replay& replay, EventKind kind) {
    return kind == EventKind::Missed && replay.fit().cases > 0 &&
           bestFittingTest(replay) != ownTest(replay);
}

QString lessonSentence(const Replay& replay, EventKind kind, const QString& a, const QString& b,
                       const EventTally& tally, int contacts) {
    const QString times = tally.count == 1 ? "once" : grouped(tally.count) + " times";
    const QString both = a + " and " + b;
    const bool byShapes = replay.scene().settings().test == PairTest::Hitboxes;
    if (kind == EventKind::SightMissed)
        return QString("The game lets %1 see %2 through an obstacle %3.").arg(a, b, times);
    if (kind == EventKind::Tunnelled)
        return QString("The game sees no hit %1 as %2 pass through each other between ticks.")
            .arg(times, both);
    const QString truly =
        " They truly touch " + (contacts == 1 ? "once" : grouped(contacts) + " times") + '.';
    if (isSupposed(replay, kind))
        return QString("%3 would miss the contact of %1 %2, but the game's hits fit another test.")
            .arg(both, times, byShapes ? "The hitboxes" : "Sampling");
    if (kind == EventKind::Missed || kind == EventKind::GameMissed)
        return QString("The game %1 %2 while %3 touch, by up to %4 px.")
                   .arg(kind != EventKind::Missed ? "says that nothing hit"
                        : byShapes                ? "tests shapes and sees no hit"
                                                  : "samples and sees no hit",
                        times, both, grouped(tally.largestOverlap)) +
               truly;
    const QString gap =
        tally.widestGap.value_or(0) == 0
            ? QString()
            : ", with a gap of up to " + decimal(*tally.widestGap, 1) + " px" +
                  (tally.count > mostMeasured ? " in the first " + grouped(mostMeasured)
                                              : QString());
    return QString("The game %1 %2 while %3 do not touch%4.")
               .arg(kind == EventKind::Phantom ? "sees a hit by " + ownTest(replay)
                                               : "says that they hit",
                    times, both, gap) +
           truly;
}

std::vector<std::pair<QString, std::int64_t>> differencesByTest(const Replay& replay) {
    const GameFit& fit = replay.fit();
    std::vector<std::pair<QString, std::int64_t>> all{
        {"exact", fit.againstExact}, {"sampled", fit.againstSampled}, {"boxes", fit.againstBoxes}};
    if (replay.scene().settings().test == PairTest::Hitboxes)
        all.emplace_back(ownTest(replay), fit.againstHitboxes);
    return all;
}

QString fitSentence(const Replay& replay) {
    const QString best = bestFittingTest(replay);

    const GameFit& fit = replay.fit();
    const Settings& settings = replay.scene().settings();
    const QString stride = QString("sampling at stride %1").arg(settings.stride);
    const QString advice = best == ownTest(replay) ? QString()
                           : best == "exact"       ? " Set the test to sampled and the stride to 1."
                                                   : " Set the test to " + best + '.';
    return QString("The game's hits fit %1 best. Of %2, it differs %7from boxes in %3, from %4 in "
                   "%5, and from the exact "
                   "test in %6.")
               .arg(best == "boxes"      ? "a test of boxes"
                    : best == "hitboxes" ? "the hitboxes"
                    : best == "exact"    ? "the exact test"
                                         : stride,
                    counted(fit.cases, "case"), grouped(fit.againstBoxes), stride,
                    grouped(fit.againstSampled), grouped(fit.againstExact),
                    settings.test == PairTest::Hitboxes
                        ? "from the hitboxes in " + grouped(fit.againstHitboxes) + ", "
                        : QString()) +
           advice;
}

} // namespace

std::vector<Lesson> lessonsOf(const Replay& replay, const Progress& progress) {
    // A piece is a kind of its own, and its number as an actor is above every sprite's.
    const auto kindOf = [&](int actor) {
        return replay.spriteOf(actor) < 0 ? actor : replay.spriteOf(actor);
    };
    std::map<std::tuple<EventKind, int, int>, EventTally> tallies;
    for (int index = 0; index < replay.events().size(); ++index) {
        progress.check();
        const ReplayEvent& event = replay.events()[index];
        const bool swaps = !isAboutSight(event.kind) && kindOf(event.b) < kindOf(event.a);
        EventTally& tally = tallies[{event.kind, kindOf(swaps ? event.b : event.a),
                                     kindOf(swaps ? event.a : event.b)}];
        const bool hasGap =
            event.kind == EventKind::Phantom || event.kind == EventKind::GameInvented;
        const auto widest = hasGap && tally.count < mostMeasured
                                ? widestGapOf(replay, event, progress)
                                : std::nullopt;
        const auto gap = widest ? std::optional(widest->first) : std::nullopt;
        if (++tally.count == 1 || gap > tally.widestGap || event.area > tally.largestOverlap) {
            tally.worstEvent = index;
            tally.worstTime = widest ? static_cast<double>(widest->second) : event.time();
        }
        tally.widestGap = std::max(tally.widestGap, gap);
        tally.largestOverlap = std::max(tally.largestOverlap, event.area);
    }
    std::vector<Lesson> lessons;
    for (const auto& [key, tally] : tallies) {
        const auto [kind, one, other] = key;
        const ReplayEvent& worst = replay.events()[tally.worstEvent];
        Finding finding = findingOf(replay, worst);
        if (finding.fault == nullptr)
            continue;
        const auto touching = tallies.find({EventKind::Contact, one, other});
        const int contacts = touching != tallies.end() ? touching->second.count : 0;
        finding.subjects = QStringList{replay.idOf(one), replay.idOf(other)};
        finding.sentence =
            lessonSentence(replay, kind, finding.subjects[0], finding.subjects[1], tally, contacts);
        finding.figures = {{"a", finding.subjects[0]},
                           {"b", finding.subjects[1]},
                           {"kind", finding.verdict},
                           {"count", tally.count},
                           {"contacts", contacts},
                           {"widestGap", orNull(tally.widestGap)},
                           {"largestOverlap", tally.largestOverlap},
                           {"worstTick", static_cast<Tick>(std::floor(tally.worstTime))}};
        lessons.push_back({std::move(finding), tally.worstEvent, tally.worstTime});
    }
    std::ranges::stable_sort(lessons, std::greater(), [&](const Lesson& lesson) {
        return std::pair(!isSupposed(replay, replay.events()[lesson.worstEvent].kind),
                         lesson.finding.count("count"));
    });
    return lessons;
}

QString bestFittingTest(const Replay& replay) {
    if (replay.fit().cases == 0)
        return {};
    const QString own = ownTest(replay);
    return std::ranges::min(
               differencesByTest(replay), {},
               [&](const auto& test) { return std::pair(test.second, test.first != own); })
        .first;
}

QStringList headSentences(const Replay& replay) {
    QStringList all{summarySentence(replay)};
    if (const QString why = replay.approximation(); !why.isEmpty())
        all << "Approximate: " + why + '.';
    if (replay.fit().cases > 0)
        all << fitSentence(replay);
    return all;
}

} // namespace hitscope
