#pragma once

#include <hitscope/geometry/run_regions.h>
#include <hitscope/sight/line.h>
#include <hitscope/sight/sparse_bitmap.h>

/// The whole obstacle layer at once, for the studies of a map.
namespace hitscope {

namespace limits {
/// Squares of 256 x 256 pixels that walls reach into. Empty space is free.
constexpr int gapTiles = 16'384;
/// Stretches of a row between two walls.
constexpr int freeRuns = 32'000'000;
} // namespace limits

/// Throws InputError past the limit, as `findFreeRegions` does.
SparseBitmap buildObstacleLayer(const PreparedScene& scene, const Progress& progress);
/// The bounding box of the set pixels.
Box computeSparseBounds(const SparseBitmap& walls);
/// The connected regions of free pixels in `area`. They connect diagonally when corners are open.
RunRegions findFreeRegions(const SparseBitmap& walls, const Box& area, Corners corners,
                           const Progress& progress);

/// A top-hat transform: the pixels of `bits` that lie in no fully set square of `side`. The result
/// is cropped by `side` on every edge.
Bitmap findThinPixels(const Bitmap& bits, int side);

/// Whether any pixel of the scene blocks sight.
bool hasSolidObstacle(const PreparedScene& scene);

} // namespace hitscope
