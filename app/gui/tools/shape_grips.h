#pragma once

#include <hitscope/geometry/hit_shape.h>

/// The points by which a hitbox is reshaped, in its frame. What would be no shape throws
/// std::invalid_argument.

namespace hitscope::gui {

/// A polygon's are its corners, in order.
Ring gripsOf(const HitShape& shape);
HitShape withGrip(const HitShape& shape, std::size_t grip, Vec2 to, int parts);
/// What a drag from one point to the other draws: a box's corners, a circle's centre and rim, a
/// capsule's centres. `isEven` makes a square of a box. Not for polygons.
HitShape drawnShape(HitShapeKind kind, Vec2 from, Vec2 to, int parts, bool isEven);

} // namespace hitscope::gui
