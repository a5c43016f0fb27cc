#pragma once

#include <hitscope/maps/floor/floor_rooms.h>

namespace hitscope {

/// The walls of the rooms, as paths along the cells' edges that meet only at their ends. A thin
/// wall with floor on both sides is one path, along its middle.
std::vector<std::vector<Point>> traceFloorEdges(const FloorRooms& rooms,
                                                const Progress& progress = {});

} // namespace hitscope
