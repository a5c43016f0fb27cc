#pragma once

#include <hitscope/raster/prepared_scene.h>

namespace hitscope {

/// The map's bounding box: the level's stated box together with the modules, or else the largest
/// backdrop if it covers over half of the walls' box. Nothing for loose obstacles, whose world has
/// no edge.
std::optional<Box> computeMapBounds(const PreparedScene& scene);
/// Whether it has obstacles, and they are a map's and no game's sprites.
bool isMap(const PreparedScene& scene);

/// The column and row of the grid square, from (0, 0) at the top-left of `map`. Nothing without a
/// grid.
std::optional<Point> squareAt(const Board& board, const std::optional<Box>& map, Vec2 world);

} // namespace hitscope
