#pragma once

#include <hitscope/collision/walk/passage.h>
#include <hitscope/collision/walk/walk_space.h>

namespace hitscope {

/// A passage that the body just fails to pass.
struct WalkPinch {
    /// Its `shortBy` is 0 where the geometry is open and whole pixels are not.
    Passage passage{};
    /// The last reached position before it, and the first free one behind it.
    Point before{};
    Point behind{};
};

/// Where a body gets to, in a space's own coordinates.
struct ReachedSpace {
    const std::vector<Point>& starts;
    const Bitmap& reached;
    /// What it would reach with no gravity.
    const Bitmap& connected;
};

/// A body this much smaller on each side finds, on whole pixels, every way that its geometry has.
constexpr double wholePixelMargin = 0.75;
constexpr std::size_t maxPinches = 500;

/// Those with the most space behind them first.
std::vector<WalkPinch> findPinches(const WalkLevel& level, const WalkSpace& space,
                                   const ReachedSpace& reach, double slack,
                                   const Progress& progress);

} // namespace hitscope
