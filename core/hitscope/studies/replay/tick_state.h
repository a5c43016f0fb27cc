#pragma once

#include <hitscope/studies/replay/static_scene.h>

namespace hitscope {

/// An actor, posed for one tick.
struct PosedActor {
    TraceBinding::ActorState state;
    /// Null for a piece.
    const TraceBinding::SpriteFrame* spriteFrame = nullptr;
    /// The body has no velocity. All three are set only when the actor has pixels.
    Pose pose{};
    Body body{};
    Box box{};

    bool hasPixels() const { return spriteFrame != nullptr && spriteFrame->texelMask; }
    bool reportsHits() const { return state.hasOwnRow && state.row->hitList >= 0; }
};

/// What each test says of a pair on one tick.
struct PairTestResults {
    bool boxes;
    bool shapes;
    Verdict sampled;

    bool exact() const { return sampled != Verdict::Clear; }
    bool seesHit(PairTest test) const {
        if (test == PairTest::Sampled)
            return sampled == Verdict::Found;
        if (test == PairTest::Boxes)
            return boxes;
        return shapes;
    }
};

/// Something that is true on a tick. `SightLost` stands for a blocked line.
struct TickFact {
    EventKind kind;
    int a;
    int b;
    int blocker = -1;
    Point pixel{};

    std::tuple<EventKind, int, int> key() const { return {kind, a, b}; }
};

struct TickState {
    /// In order of actor.
    std::vector<PosedActor> actors;
    /// Sorted by key, once the tick is evaluated.
    std::vector<TickFact> facts;

    const PosedActor* find(int actor) const {
        const auto found =
            std::ranges::lower_bound(actors, actor, {}, [](auto& p) { return p.state.actor; });
        return found != actors.end() && found->state.actor == actor ? &*found : nullptr;
    }
    /// Null when the actor has no pixels on this tick.
    const Body* findBody(int actor, const StaticScene& staticScene) const {
        if (const PosedActor* posed = find(actor))
            return posed->hasPixels() ? &posed->body : nullptr;
        const bool isStill = actor < std::ssize(staticScene.bodies) && staticScene.bodies[actor];
        return isStill ? &*staticScene.bodies[actor] : nullptr;
    }
    bool contains(const TickFact& fact) const {
        return std::ranges::binary_search(facts, fact.key(), {}, &TickFact::key);
    }
};

} // namespace hitscope
