#include <hitscope/studies/replay/replay_findings.h>

#include <hitscope/analysis/contact_sentences.h>
#include <hitscope/base/phrases.h>

namespace hitscope {
namespace {

int countDisagreements(const Replay& replay) {
    return replay.count(EventKind::GameMissed) + replay.count(EventKind::GameInvented);
}

int countSightChanges(const Replay& replay) {
    return replay.count(EventKind::SightLost) + replay.count(EventKind::SightGained);
}

/// The word that --fail-on knows the event by; null for an event that is no fault.
const char* findEventFault(EventKind kind) {
    switch (kind) {
    case EventKind::SightMissed:
        return "missed";
    case EventKind::Missed:
    case EventKind::Phantom:
    case EventKind::Tunnelled:
    case EventKind::GameMissed:
    case EventKind::GameInvented:
        return kindWord(kind);
    default:
        return nullptr;
    }
}

/// The shapes of the two on the event's first tick. Nothing where the game compares none.
std::optional<ContactDescription> describeEventContact(const Replay& replay,
                                                       const ReplayEvent& event) {
    const Settings& settings = replay.scene().settings();
    if (settings.test == PairTest::Sampled || isAboutSight(event.kind))
        return std::nullopt;
    const std::optional<Raster> a = replay.rasteriseActor(event.a, event.tick);
    const std::optional<Raster> b = replay.rasteriseActor(event.b, event.tick);
    if (!a || !b || !comparesShapes(settings.test, a->geometry(), b->geometry()))
        return std::nullopt;
    // With no travel, every one-way shape that overlaps is passed through.
    const Travel travel = event.kind == EventKind::Filtered ? Vec2() : Travel();
    return ContactDescription({replay.objectId(event.a), replay.objectId(event.b)}, Collider(*a),
                              Collider(b->against(*a)), settings, travel);
}

std::vector<Figure> makeReplayEventFigures(const Replay& replay, const ReplayEvent& event) {
    const EventKind kind = event.kind;
    const QString& a = replay.objectId(event.a);
    const QString& b = replay.objectId(event.b);
    if (isAboutSight(kind)) {
        std::vector<Figure> figures{{"line", QStringList{a, b}}};
        if (kind == EventKind::SightMissed)
            figures.insert(figures.end(), {{"from", event.tick}, {"to", event.lastTick}});
        else
            figures.insert(figures.end(),
                           {{"tick", event.tick}, {"sees", kind == EventKind::SightGained}});
        if (event.blocker >= 0)
            figures.insert(figures.end(),
                           {{"blocker", replay.objectId(event.blocker)}, {"first", event.pixel}});
        return figures;
    }
    const Tick to = kind == EventKind::Tunnelled ? event.tick + 1 : event.lastTick;
    std::vector<Figure> figures{{"a", a}, {"b", b}, {"from", event.tick}, {"to", to}};
    if (kind == EventKind::Tunnelled)
        figures.insert(figures.end(),
                       {{"time", snapped(event.time(), 1e3)}, {"pixel", event.pixel}});
    if (isDisagreement(kind))
        figures.insert(figures.end(), {{"game", kind == EventKind::GameInvented},
                                       {"exact", kind == EventKind::GameMissed}});
    return figures;
}

} // namespace

const char* kindWord(EventKind kind) {
    constexpr std::array words{"parted",     "contact",      "missed",       "phantom",
                               "detected",   "filtered",     "disagreement", "disagreement",
                               "sight lost", "sight gained", "sight missed", "tunnelled"};
    return words[static_cast<std::size_t>(kind)];
}

QString describeEventTicks(const ReplayEvent& event) {
    if (event.kind == EventKind::Tunnelled)
        return QString("between ticks %1 and %2").arg(event.tick).arg(event.tick + 1);
    return event.lastTick == event.tick
               ? QString("tick %1").arg(event.tick)
               : QString("ticks %1 to %2").arg(event.tick).arg(event.lastTick);
}

QString sentence(const Replay& replay, const ReplayEvent& event) {
    const QString& a = replay.objectId(event.a);
    const QString& b = replay.objectId(event.b);
    const QString when = describeEventTicks(event);
    const Settings& settings = replay.scene().settings();
    const bool byShapes = settings.test == PairTest::Hitboxes;
    const auto describeShapes = [&](ShapeRelation relation) {
        const std::optional<ContactDescription> contact = describeEventContact(replay, event);
        if (!contact)
            return QString("only their boxes overlap");
        return relation == ShapeRelation::FilteredByLayers ? contact->filterPhrase()
                                                           : contact->phrase(relation);
    };
    const auto describeTouch = [&] {
        return QString("%1 and %2 touch on %3, %4by %5 px from %6")
            .arg(a, b, when, event.lastTick > event.tick ? "at first " : "", grouped(event.area),
                 pointText(event.pixel));
    };
    const auto describeObstacle = [&] {
        return event.blocker < 0 ? "the target is out of view"
                                 : "the line is blocked by " + replay.objectId(event.blocker) +
                                       " at " + pointText(event.pixel);
    };
    switch (event.kind) {
    case EventKind::ContactEnd:
        return QString("%1 and %2 no longer touch on %3.").arg(a, b, when);
    case EventKind::Contact:
        return describeTouch() + '.';
    case EventKind::Missed:
        return "The game sees no hit, yet " + describeTouch() +
               (settings.test != PairTest::Sampled
                    ? ": none of the tested shapes overlap."
                    : ": reading every " + ordinal(settings.stride) + " pixel misses it.");
    case EventKind::Phantom:
        return QString("The game sees a hit on %3, yet %1 and %2 do not touch: %4.")
            .arg(a, b, when, describeShapes(ShapeRelation::Tested));
    case EventKind::Detected:
        return QString("The game detects an overlap on %1: %2.")
            .arg(when, describeShapes(ShapeRelation::Sensing));
    case EventKind::Filtered:
        return QString("The game lets %1 and %2 overlap on %3: %4.")
            .arg(a, b, when, describeShapes(ShapeRelation::FilteredByLayers));
    case EventKind::GameMissed:
        return "The game says that nothing hit, but " + describeTouch() + '.';
    case EventKind::GameInvented:
        return QString("The game says that %1 hit %2 on %3, but %4.")
            .arg(a, b, when, event.absent ? "that tick has no row for " + b : "they do not touch");
    case EventKind::SightLost:
        return QString("%1 can no longer see %2 on %3: %4.").arg(a, b, when, describeObstacle());
    case EventKind::SightGained:
        return QString("%1 can now see %2 on %3.").arg(a, b, when);
    case EventKind::SightMissed:
        return QString("The game lets %1 see %2 on %3, yet %4: a step of %5 goes through it.")
            .arg(a, b, when, describeObstacle(), QString::number(settings.step));
    case EventKind::Tunnelled:
        break;
    }
    return QString("The game sees no hit, yet %6%1 and %2 pass through each other %3. They first "
                   "touch on %4 at tick %5.")
        .arg(a, b, when, pointText(event.pixel), decimal(event.time()),
             byShapes ? "the shapes of " : "");
}

QString summarySentence(const Replay& replay) {
    if (replay.empty())
        return "The trace has no rows.";
    const PairTest test = replay.scene().settings().test;
    const QString qualifier = test == PairTest::Sampled ? "sampled " : "";
    const int misses = replay.count(EventKind::Missed) + replay.count(EventKind::SightMissed);
    QStringList counts;
    counts << counted(replay.count(EventKind::Contact), "contact");
    counts << counted(misses, qualifier + "miss", qualifier + "misses");
    if (test != PairTest::Sampled)
        counts << counted(replay.count(EventKind::Phantom), "false hit");
    counts << grouped(replay.count(EventKind::Tunnelled)) + " tunnelled";
    counts << counted(countSightChanges(replay), "change of sight", "changes of sight");
    if (replay.trace().hitLists.empty())
        counts << "no hits of the game's to compare";
    else
        counts << counted(countDisagreements(replay), "disagreement") + " with the game";
    return QString("Ticks %1 to %2, %3: %4.")
        .arg(QString::number(replay.firstTick()), QString::number(replay.lastTick()),
             counted(replay.trace().rows.size(), "row"), counts.join(", "));
}

Finding makeFinding(const Replay& replay, const ReplayEvent& event) {
    const EventKind kind = event.kind;
    const char* fault = findEventFault(kind);
    Severity severity = Severity::None;
    if (fault != nullptr)
        severity = Severity::Warning;
    else if (kind == EventKind::Contact)
        severity = Severity::Note;
    return {.kind = "event",
            .severity = severity,
            .verdict = kindWord(kind),
            .fault = fault,
            .subjects = {replay.objectId(event.a), replay.objectId(event.b)},
            .question = isAboutSight(kind) ? Question::Sight : Question::Touch,
            .place = event.hasPixel() ? Box::spanning(event.pixel, event.pixel).grown(12) : Box(),
            .at = event.hasPixel() ? std::optional(event.pixel) : std::nullopt,
            .figures = makeReplayEventFigures(replay, event),
            .sentence = sentence(replay, event)};
}

std::vector<FindingList> makeReplayLists(const Replay& replay) {
    const auto list = [&](const char* key, std::initializer_list<EventKind> kinds) {
        std::vector<const ReplayEvent*> events;
        for (const ReplayEvent& event : replay.events())
            if (std::ranges::count(kinds, event.kind) > 0)
                events.push_back(&event);
        return FindingList{
            .key = key, .size = events.size(), .at = [&replay, events](std::size_t index) {
                return makeFinding(replay, *events[index]);
            }};
    };
    return {list("contacts", {EventKind::Contact}),
            list("missed", {EventKind::Missed}),
            list("tunnelled", {EventKind::Tunnelled}),
            list("disagreements", {EventKind::GameMissed, EventKind::GameInvented}),
            list("sight", {EventKind::SightLost, EventKind::SightGained}),
            list("sightMissed", {EventKind::SightMissed}),
            list("phantom", {EventKind::Phantom}),
            list("detected", {EventKind::Detected}),
            list("filtered", {EventKind::Filtered})};
}

} // namespace hitscope
