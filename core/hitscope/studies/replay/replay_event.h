#pragma once

#include <hitscope/collision/pair.h>
#include <hitscope/formats/trace/trace.h>

namespace hitscope {

/// Events of one tick are in this order.
enum class EventKind : std::uint8_t {
    /// The first tick on which two no longer touch.
    ContactEnd,
    /// A run of ticks in exact contact.
    Contact,
    /// A run of ticks on which two touch and the game's test misses it.
    Missed,
    /// A run of ticks on which the boxes or shapes that the game tests meet, and the pixels do not.
    Phantom,
    /// A run of ticks on which only a sensor meets the other.
    Detected,
    /// A run of ticks on which layers or a one-way shape let two overlap.
    Filtered,
    /// A run of ticks on which two touch and the game's `hit` leaves it out.
    GameMissed,
    /// A run of ticks on which the game's `hit` names two that do not touch.
    GameInvented,
    /// A line that was clear on the tick before is blocked, or the reverse.
    SightLost,
    SightGained,
    /// A run of ticks on which a line is blocked and the sampled test goes through.
    SightMissed,
    /// Two touch between this tick and the next, and on neither. In a game that tests hitboxes,
    /// their shapes do.
    Tunnelled,
};

constexpr bool isDisagreement(EventKind kind) {
    return kind == EventKind::GameMissed || kind == EventKind::GameInvented;
}
/// The event that a pair's verdict makes, apart from a contact.
constexpr std::optional<EventKind> findEventKind(Verdict verdict) {
    switch (verdict) {
    case Verdict::Missed:
        return EventKind::Missed;
    case Verdict::Phantom:
        return EventKind::Phantom;
    case Verdict::Detected:
        return EventKind::Detected;
    case Verdict::Filtered:
        return EventKind::Filtered;
    case Verdict::Clear:
    case Verdict::Found:
        break;
    }
    return std::nullopt;
}

constexpr bool isAboutSight(EventKind kind) {
    return kind == EventKind::SightLost || kind == EventKind::SightGained ||
           kind == EventKind::SightMissed;
}

struct ReplayEvent {
    EventKind kind = EventKind::Contact;
    /// For `GameInvented`: `b` does not exist on this tick.
    bool absent = false;
    /// Actors, which `Replay::objectId` names. A pair is in the scene's order, a line goes from `a`
    /// to `b`, and for `GameInvented` it is `a` that claims the hit.
    int a = 0;
    int b = 0;
    /// The actor in the way of a line, or -1.
    int blocker = -1;
    Tick tick = 0;
    /// The last tick of a run; otherwise `tick`.
    Tick lastTick = 0;
    /// For `Tunnelled`: how long after `tick` the two first touch.
    double fraction = 0;
    /// At `time()`: the pixels in contact, and the first of them or the first obstacle pixel.
    std::int64_t area = 0;
    Point pixel{};

    /// What to give `Replay::sceneAt` to see it.
    double time() const { return static_cast<double>(tick) + fraction; }
    bool hasPixel() const { return area > 0 || blocker >= 0 || kind == EventKind::Tunnelled; }

    friend bool operator==(const ReplayEvent&, const ReplayEvent&) = default;
};

/// How well each test gives the hits that the trace says the game saw.
struct GameFit {
    /// A case is a pair on one tick in which at least one has a `hit`, and either their boxes
    /// overlap or that `hit` names the other.
    std::int64_t cases = 0;
    /// The cases in which the test answers otherwise than the game did.
    std::int64_t againstBoxes = 0;
    std::int64_t againstSampled = 0;
    std::int64_t againstExact = 0;
    /// Counted only in a scene that tests hitboxes.
    std::int64_t againstHitboxes = 0;

    GameFit& operator+=(const GameFit& other) {
        cases += other.cases;
        againstBoxes += other.againstBoxes;
        againstSampled += other.againstSampled;
        againstExact += other.againstExact;
        againstHitboxes += other.againstHitboxes;
        return *this;
    }
};

struct ReplayOptions {
    /// A move of more than this many pixels in one tick is a jump, such as a respawn, and has no
    /// path.
    double jump = std::numeric_limits<double>::infinity();
    /// A false hit across a gap of at most this many pixels is no fault.
    std::optional<double> tolerance{};

    friend bool operator==(const ReplayOptions&, const ReplayOptions&) = default;
};

} // namespace hitscope
