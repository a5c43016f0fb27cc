#pragma once

#include <hitscope/geometry/hit_shape.h>

#include <optional>
#include <utility>

/// Plain polygons. "Clockwise" is as seen with y down, and such a ring has a positive area.
namespace hitscope {

/// The position, 0 to 1, of the point on the segment that is closest to `p`.
constexpr double closestFractionOnSegment(Vec2 p, Vec2 a, Vec2 b) {
    return a == b ? 0 : std::clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
}
constexpr Vec2 closestPointOnSegment(Vec2 p, Vec2 a, Vec2 b) {
    return a + (b - a) * closestFractionOnSegment(p, a, b);
}
constexpr double squaredDistanceToSegment(Vec2 p, Vec2 a, Vec2 b) {
    const Vec2 off = p - a - (b - a) * closestFractionOnSegment(p, a, b);
    return dot(off, off);
}

/// Whether each has its ends on either side of the other.
constexpr bool segmentsCross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return cross(b - a, c - a) * cross(b - a, d - a) < 0 &&
           cross(d - c, a - c) * cross(d - c, b - c) < 0;
}

double signedArea(const Ring& ring);
Ring clockwise(Ring ring);
/// The minimum and maximum corners of the bounding box. There is at least one point.
std::pair<Vec2, Vec2> computeMinMaxCorners(const Ring& points);
/// The pixels that the box between those corners overlaps, clamped to ±2e8.
Box pixelsBetween(Vec2 low, Vec2 high);

/// The edge that starts at this index is the nearest to `p`.
std::size_t findNearestEdge(const Ring& ring, Vec2 p);
/// From the outline; negative inside.
double signedDistance(const Ring& ring, Vec2 p);
/// The centre of mass of a ring that has some area.
Vec2 computeCentroid(const Ring& ring);
/// The part of a convex ring that lies in the box, by the Sutherland–Hodgman method.
Ring clipConvexRing(Ring ring, const Box& box);

// These go through GEOS, and give clockwise rings. They throw std::invalid_argument for what it
// cannot do.

/// Where the ring, of three points or more, crosses or touches itself, or a hole is not within it.
std::optional<Vec2> findSelfIntersection(const Ring& ring, const std::vector<Ring>& holes = {});
/// A convex decomposition of a simple ring: a constrained Delaunay triangulation, merged by the
/// Hertel–Mehlhorn method.
std::vector<Ring> decomposeIntoConvexParts(const Ring& ring, const std::vector<Ring>& holes = {});
/// The union of simple rings. Holes are anticlockwise, and rings of negligible area are left out.
std::vector<Ring> uniteRings(std::vector<Ring> rings);
/// Empty when the points lie on one line.
Ring convexHull(const Ring& points);

} // namespace hitscope
