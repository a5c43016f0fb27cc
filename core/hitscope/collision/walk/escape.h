#pragma once

#include <hitscope/collision/walk/walk.h>

namespace hitscope {

/// Where the body last passes between two solids on its way off the map.
struct EscapeGap {
    /// The body's position in the middle of it.
    Point position{};
    std::array<SolidName, 2> sides{};
};

/// A way off the map, and the place to fix.
struct WalkEscape {
    WalkExit exit{};
    Vec2 at{};
    std::optional<EscapeGap> gap{};
    /// The sensor that the body meets as it falls from there, or -1.
    int sensor = -1;
};

WalkEscape locateEscape(const Walk& walk, const WalkExit& exit);
Vec2 findBodyCentre(const Walk& walk, Point position);
Vec2 clampToBox(Vec2 point, const Box& box);

} // namespace hitscope
