#pragma once

#include <hitscope/sight/line.h>

/// Terrain walls and one-way walls. Whether one blocks depends on the sight line, so they are
/// tested by their centre lines, as a tabletop does, and not as obstacle pixels.
namespace hitscope {

struct WallCrossing {
    Point pixel{};
    /// How far along the line it is, from 0 to 1.
    double fraction = 0;
    int sprite = -1;
};

/// Where such a wall first blocks the line.
std::optional<WallCrossing> findBlockingCrossing(const PreparedScene& scene, const SightLine& line);
/// The pixels of `area` that they hide from the line's start. Nothing when no such wall is near.
std::optional<Bitmap> markConditionalShadows(const PreparedScene& scene, const SightLine& line,
                                             const Box& area);

} // namespace hitscope
