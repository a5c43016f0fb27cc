#pragma once

#include <hitscope/sight/line.h>
#include <hitscope/studies/replay/tick_state.h>

namespace hitscope {

/// Tests the scene's sight lines on one tick of a trace after another.
class TickSightTester {
public:
    TickSightTester(const TraceBinding& binding, const StaticScene& staticScene,
                    const Progress& progress)
        : binding_(binding), staticScene_(staticScene), progress_(progress),
          scene_(binding.scene().scene()) {}

    /// Adds a fact for each line that is blocked, or that the game sees through.
    void addFacts(TickState& tick);

private:
    Point findEyePoint(const TickState& tick, int actor) const;
    Sprite makePosedSprite(const PosedActor& posed) const;
    bool isOutsideViewCone(int viewer, const SightLine& line) const;
    /// The obstacles that have rows in the trace, as they stand on one tick.
    struct MovingObstacles {
        std::vector<const PosedActor*> actors{};
        /// Of those alone, made when the tick first needs it.
        std::optional<PreparedScene> scene{};
    };

    const PreparedScene& prepare(MovingObstacles& moving) const;
    static SightLine toLineAmong(const MovingObstacles& moving, SightLine line);
    void addMovingObstacles(LineResult& result, const SightLine& line,
                            MovingObstacles& moving) const;
    ObjectRef addPosedEnd(Scene& ends, const TickState& tick, int actor) const;
    std::optional<bool> seesAnyPixel(const TickState& tick, int from, int to,
                                     MovingObstacles& moving) const;

    const TraceBinding& binding_;
    const StaticScene& staticScene_;
    const Progress& progress_;
    const Scene& scene_;
    /// For each line, its last result against the still obstacles, reused while its ends stay put.
    std::vector<std::optional<std::pair<SightLine, LineResult>>> staticLineResults_;
};

} // namespace hitscope
