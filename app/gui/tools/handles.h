#pragma once

#include "tools/tool.h"

namespace hitscope::gui {

/// A sprite's handles sit outside its art, so that they hide no pixel. A wall has them on its
/// vertices instead.
std::vector<Handle> makeHandles(const Sprite& sprite, const Viewport& view, bool offerVelocity);
std::vector<Handle> makeHandles(const Piece& piece, const Viewport& view, double radius);
void paintOrigin(QPainter& painter, const Viewport& view, const Pose& pose);

/// The sprite after its handle has been dragged from `from` to `to`, both in the world.
Sprite dragSpriteHandle(Sprite sprite, const Handle& handle, Vec2 from, const ToolEvent& to,
                        bool wholePixels);
/// With Shift, in half squares.
double dragSizeHandle(const Piece& piece, const ToolEvent& to, std::optional<double> square);
ViewCone dragViewConeHandle(const Piece& piece, const Handle& handle, const ToolEvent& to);
/// Moves a wall's vertex, and with it those of other walls at the same place unless it is to go
/// `alone`.
void dragVertex(Scene& scene, int wall, const Handle& handle, Vec2 to, bool alone);
/// A wall keeps at least two vertices, and a closed one stays closed.
void removeVertex(Sprite& wall, int vertex);

} // namespace hitscope::gui
