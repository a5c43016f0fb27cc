#pragma once

#include "tools/tool.h"

#include <hitscope/scene/walls.h>

namespace hitscope::gui {

/// A point of a wall that the pointer is near.
struct WallPoint {
    Vec2 at{};
    bool isVertex = false;
    /// The ends of the wall segment that it lies on.
    Vec2 from{};
    Vec2 to{};
};

/// The nearest wall point, preferring vertices. Skips the vertex `without` and the segments that
/// end there. Finds nothing while Ctrl is held.
std::optional<WallPoint> findWallPointAt(const PreparedScene& scene, const ToolEvent& event,
                                         std::optional<Vec2> without = {});

/// A square on a vertex and a ring elsewhere.
void paintWallPoint(QPainter& painter, const Viewport& view, const WallPoint& point);

} // namespace hitscope::gui
