#pragma once

#include <hitscope/collision/walk/walk.h>

namespace hitscope {

/// A low step in a straight surface, which stops the body as it slides along.
struct Snag {
    /// The step's top corner, in the world.
    Vec2 at{};
    double height = 0;
    /// Out of the surface, and the way that the body slides.
    Vec2 normal{};
    Vec2 along{};
    /// Where the body stops, in the world.
    Vec2 position{};
    SolidName high{};
    SolidName low{};
};

constexpr double maxSnagHeight = 2;
constexpr std::size_t maxSnags = 10'000;

/// In reading order.
std::vector<Snag> findSnags(const Walk& walk, const Progress& progress);

} // namespace hitscope
