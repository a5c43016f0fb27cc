#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/collision/swept/body.h>

namespace hitscope {

/// A body on two ticks in a row.
struct TickMove {
    const Body& before;
    const Body& now;
    const Pose& from;
    const Pose& to;

    Vec2 offset() const { return now.start() - before.start(); }
};

/// A contact that begins and ends between two ticks.
struct Tunnelling {
    /// Of the way from the first tick to the second.
    double fraction = 0;
    std::int64_t area = 0;
    Point pixel{};
};

/// By the shapes that the game tests, or else by pixels. The two move in straight lines, and
/// may turn and change scale on the way.
std::optional<Tunnelling> findTunnelling(const TickMove& a, const TickMove& b,
                                         const Settings& settings, const Progress& progress);

} // namespace hitscope
