#pragma once

#include <hitscope/geometry/vec2.h>

namespace hitscope {

/// A point of the frame goes to the world by: subtract `origin`, multiply by `scale`, turn
/// clockwise by `rotation` degrees, add `position`.
struct Pose {
    Vec2 position{};
    double rotation = 0;
    Vec2 scale{1, 1};
    Vec2 origin{};

    /// The cosine and sine of the rotation, exact for multiples of 90°.
    Vec2 turn() const;
    Vec2 toWorld(Vec2 framePoint) const;
    Vec2 toFrame(Vec2 worldPoint) const;

    friend bool operator==(const Pose&, const Pose&) = default;
};

} // namespace hitscope
