#pragma once

#include <hitscope/maps/floor/floor_rooms.h>

namespace hitscope {

/// The walls round the floor that the user has marked.
struct FloorWalls {
    /// In the cells of the image.
    Bitmap floor{};
    /// In the world, on whole pixels.
    std::vector<std::vector<Vec2>> paths{};
};

FloorWalls traceFloorWalls(const FloorImage& image, const std::vector<FloorMark>& marks,
                           const FloorOptions& options, const Progress& progress = {});

} // namespace hitscope
