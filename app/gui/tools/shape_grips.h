#pragma once

#include <hitscope/geometry/hit_shape.h>

/// The control points that reshape a hitbox, in frame coordinates. A degenerate result throws
/// std::invalid_argument.

namespace hitscope::gui {

/// The grips of a polygon or a line are its vertices, in order.
Ring computeShapeGrips(const HitShape& shape);
HitShape moveShapeGrip(const HitShape& shape, std::size_t grip, Vec2 to, int subdivisions);
/// What a drag from one point to the other draws: a box's corners, a circle's centre and rim, a
/// capsule's centres. `isSquare` makes a square of a box. Not for polygons and lines.
HitShape makeShapeFromDrag(HitShapeKind kind, Vec2 from, Vec2 to, int subdivisions, bool isSquare);

} // namespace hitscope::gui
