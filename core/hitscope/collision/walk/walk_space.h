#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/collision/walk/walk_level.h>
#include <hitscope/geometry/move_grid.h>

namespace hitscope {

/// A move that takes the body off the map.
struct MapExit {
    Point from{};
    Direction direction{};
};

/// The body's configuration space on whole pixels. Points are in the grid's own coordinates.
struct WalkSpace {
    /// The positions that the grid stands for, in the world.
    Box area{};
    /// The positions off the map, along its border, are not free.
    MoveGrid grid{};
    /// The moves off the map, in order along each opening.
    std::vector<std::vector<MapExit>> openings{};
    /// The positions on that border at which the body meets no solid. A side view has none on top.
    Bitmap offMap{};
    /// In a side view: where something is right under the body, and where that is too steep to
    /// jump from.
    Bitmap supported{};
    Bitmap steep{};

    Vec2 toWorld(Point position) const { return toVec(position + area.topLeft()); }
};

struct WalkSpaceOptions {
    bool isSideView = false;
    /// Makes the body this much smaller on each side.
    double shrink = 0;
    bool hasMovingSolids = true;
};

/// The positions at which the body overlaps the map, and a border of one. In a side view it reaches
/// as high as the body can jump. Throws InputError past the limit.
Box findWalkArea(const WalkLevel& level, const Movement& movement);
WalkSpace buildWalkSpace(const WalkLevel& level, const Box& area, const WalkSpaceOptions& options,
                         const Progress& progress);

} // namespace hitscope
