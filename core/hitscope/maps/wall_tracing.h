#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/raster/prepared_scene.h>
#include <hitscope/scene/walls.h>

namespace hitscope {

constexpr double defaultTraceTolerance = 2;

/// Closed paths round the solid pixels of these sprites, taken together. Throws InputError past the
/// limit on a side.
std::vector<std::vector<Vec2>> traceRawOutlines(const PreparedScene& scene,
                                                const std::vector<int>& sprites, double tolerance,
                                                const Progress& progress = {});
/// Where traced walls come so near that they would leave a leak which `original` does not have,
/// adds a short one across. `round` gives the walls as they will be tested, where that differs.
void closeLeaksOfTracing(
    std::vector<WallLine>& walls, const PreparedScene& original,
    const std::function<std::vector<WallLine>(const std::vector<WallLine>&)>& round = {},
    const Progress& progress = {});
/// Both steps.
std::vector<std::vector<Vec2>> traceWallPaths(const PreparedScene& scene,
                                              const std::vector<int>& sprites, double tolerance,
                                              const Progress& progress = {});

/// Adds a wall along each path, which lies on this module if that is not empty.
void addWallPaths(Scene& scene, const std::vector<std::vector<Vec2>>& paths, const QString& module);

/// The scene with walls round each of these sprites, which then become backdrops.
Scene withTracedWalls(const PreparedScene& scene, const std::vector<int>& sprites, double tolerance,
                      const Progress& progress = {});

} // namespace hitscope
