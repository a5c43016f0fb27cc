#pragma once

#include <hitscope/studies/replay/tick_state.h>

namespace hitscope {

/// Compares the hits that a trace says the game saw with what each test finds.
class ReportedHitChecker {
public:
    /// It reads the two ticks as they are at each call, and adds facts to `now`.
    ReportedHitChecker(const TraceBinding& binding, const StaticScene& staticScene,
                       const TickState& before, TickState& now, const Progress& progress)
        : binding_(binding), staticScene_(staticScene), scene_(binding.scene().scene()),
          before_(before), now_(now), progress_(progress) {}

    /// Whether either of the two names the other on that tick.
    bool isReported(const TickState& tick, int a, int b) const;
    /// Whether the trace shows that the game saw no hit between the two, as when it skipped the
    /// test.
    bool isKnownNotToHit(int a, int b) const;
    /// A physics engine keeps a body within a pixel of what stops it, inside or out.
    bool isRestingContact(int a, int b, bool shapesMeet) const;
    /// For two actors whose boxes or shapes overlap.
    void comparePair(int a, int b, PairTestResults tests, bool isFiltered);
    /// Finds the hits that the game reports between actors that do not touch.
    void findInventedHits();

    GameFit takeFit() { return std::exchange(fit_, {}); }

private:
    bool reportsHitWith(const PosedActor* posed, int actor) const;
    /// Whether the two have pixels on this tick, and both are objects of a physics engine.
    bool usesPhysics(int a, int b) const;
    bool engineFindsOverlap(const TickState& tick, int a, int b, Vec2 shift) const;
    bool isWithinEngineMargin(const TickState& tick, int a, int b) const;
    bool hadEngineContactBefore(int a, int b) const;
    bool isInvented(const PosedActor& posed, int other);

    const TraceBinding& binding_;
    const StaticScene& staticScene_;
    const Scene& scene_;
    const TickState& before_;
    TickState& now_;
    const Progress& progress_;
    GameFit fit_;
};

} // namespace hitscope
