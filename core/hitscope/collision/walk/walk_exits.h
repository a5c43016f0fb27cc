#pragma once

#include <hitscope/collision/walk/walk_space.h>

namespace hitscope {

/// An opening through which the body leaves the map.
struct WalkExit {
    /// The last position in the opening, and the first one off the map, in a straight line.
    Point from{};
    Point to{};
    bool isFall = false;

    Point step() const {
        return {std::clamp(to.x - from.x, -1, 1), std::clamp(to.y - from.y, -1, 1)};
    }
};

/// One for each opening. Where the map reaches beyond its walls or its floor, the openings are
/// those in the walls, since the ways through them all meet outside.
std::vector<WalkExit> findExits(const WalkLevel& level, const WalkSpace& space,
                                const Bitmap& reached, const std::vector<Point>& starts,
                                bool isSideView);

} // namespace hitscope
