#pragma once

#include <hitscope/scene/vec2.h>

#include <vector>

namespace hitscope {

struct WallGap {
    Vec2 at{};
    double width = 0;
};

struct WallGaps {
    std::vector<WallGap> found{};
    /// False when the walls were too tangled to check them all.
    bool complete = true;
};

/// The places where a corner or end of one path comes within `widest` of a path that it does not touch.
WallGaps narrowGaps(const std::vector<std::vector<Vec2>>& paths, double widest);

} // namespace hitscope
