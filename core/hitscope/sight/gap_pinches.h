#pragma once

#include <hitscope/pixel/sight.h>
#include <hitscope/scene/progress.h>
#include <hitscope/sight/sparse_bitmap.h>

namespace hitscope {

/// Two wall pixels at opposite corners of a box that is otherwise free. Every narrow passage has one across it.
struct Pinch {
    Point p{};
    Point q{};

    int width() const { return std::max(std::abs(q.x - p.x), std::abs(q.y - p.y)) - 1; }
};

/// Those at most `maxWidth` wide, narrowest first and then in reading order, with `p` read before `q`.
/// Throws InputError past the limit.
std::vector<Pinch> allPinches(const SparseBitmap& walls, int maxWidth, Corners corners, const Progress& progress);

} // namespace hitscope
