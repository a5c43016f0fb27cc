#pragma once

#include <hitscope/geometry/overlap.h>

/// A shape in the forms that engines keep. Like HitShape, these throw std::invalid_argument for
/// what is no shape.
namespace hitscope {

/// A clockwise rotation. An angle within 0.0001 of a quarter turn is snapped to it, since editors
/// round theirs.
Affine turning(double radians);

/// Of the same kind where the result still is one, and otherwise a polygon.
HitShape transformed(const HitShape& shape, const Affine& by);
/// Whether they differ by no more than a file's rounding.
bool isAlike(const HitShape& a, const HitShape& b);

/// The outline, with no repeated point and within a polygon's point limit. A curve's outline lies
/// inside it by at most `tolerance`, or by as little as the limit allows.
Ring toPolygonRing(const HitShape& shape, double tolerance);

/// Circles and convex polygons that add up to the shape. A polygon is clockwise and has 3 to 8
/// corners, a tenth of a pixel apart or more, as Box2D wants. A line stays as it is.
std::vector<HitShape> splitIntoPhysicsShapes(const HitShape& shape);
/// For formats that have no holes: the convex parts of a polygon that has some, or else the shape.
std::vector<HitShape> removeHolesBySplitting(const HitShape& shape);

} // namespace hitscope
