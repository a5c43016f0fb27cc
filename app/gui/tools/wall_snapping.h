#pragma once

#include "tools/tool.h"

#include <hitscope/scene/walls.h>

namespace hitscope::gui {

/// A point of a wall that the pointer is near.
struct WallPoint {
    Vec2 at{};
    bool isVertex = false;
    /// The ends of its straight stretch.
    Vec2 from{};
    Vec2 to{};
};

/// A vertex comes before the rest of a wall. The vertex `without`, and the stretches that end
/// there, are passed over, as is everything while Ctrl is held.
std::optional<WallPoint> wallPointAt(const PreparedScene& scene, const ToolEvent& event,
                                     std::optional<Vec2> without = {});

/// A square on a vertex and a ring elsewhere.
void paintWallPoint(QPainter& painter, const Viewport& view, const WallPoint& point);

} // namespace hitscope::gui
