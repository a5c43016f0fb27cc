#pragma once

#include <hitscope/geometry/overlap.h>

/// A shape in the forms that engines keep. Like HitShape, these throw std::invalid_argument for
/// what is no shape.
namespace hitscope {

/// Clockwise. An angle within 0.0001 of a quarter turn is one, since editors round theirs.
Affine turning(double radians);

/// Of the same kind where the result still is one, and otherwise a polygon.
HitShape transformed(const HitShape& shape, const Affine& by);
/// Whether they differ by no more than a file's rounding.
bool isAlike(const HitShape& a, const HitShape& b);

/// With no point twice and no more than a polygon may have. A curve's lies inside it by
/// `tolerance`, or as near as that allows.
Ring plainRing(const HitShape& shape, double tolerance);

/// Circles and convex polygons that add up to the shape. A polygon is clockwise and has 3 to 8
/// corners, a tenth of a pixel apart or more, as Box2D wants.
std::vector<HitShape> physicsParts(const HitShape& shape);

} // namespace hitscope
