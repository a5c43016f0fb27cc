#pragma once

#include <hitscope/collision/walk/walk_level.h>

namespace hitscope {

/// The narrowest place along a way, between two solids.
struct Passage {
    /// How much narrower the body would have to be. Negative when there is room to spare.
    double shortBy = 0;
    /// Midway between the two.
    Vec2 middle{};
    std::array<SolidName, 2> sides{};
};

/// Measures it on the exact geometry, for the body's convex hull. `way` has the corners of a path
/// of the body's centre that touches no solid. `shortBy` is cut off at `most`. Nothing when the
/// body has over a pixel of room all the way.
std::optional<Passage> measurePassage(const WalkLevel& level, const std::vector<Vec2>& way,
                                      double most);

} // namespace hitscope
