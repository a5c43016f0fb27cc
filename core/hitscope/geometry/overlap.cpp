// Two convex parts overlap after a move exactly when the move lies inside their Minkowski
// difference, which is convex too. So a static test is a point-in-polygon test, a swept test clips
// a line to the polygon, and a miss map fills its rows.
#include <hitscope/geometry/overlap.h>

#include <hitscope/geometry/convex_overlap.h>
#include <hitscope/geometry/rings.h>

#include <map>

namespace hitscope {
namespace {

/// Two curves together are then off by less than the 0.01 px that the rules allow.
constexpr double curveTolerance = 0.004;
/// Less depth than this is rounding, as when two turned shapes share an edge.
constexpr double minPenetration = 1e-7;

double inTexels(double tolerance, const Affine& toWorld) {
    return tolerance / std::max(toWorld.x.length(), toWorld.y.length());
}

Ring transformRing(Ring ring, const Affine& toWorld) {
    std::ranges::transform(ring, ring.begin(), toWorld);
    return clockwise(std::move(ring));
}

struct ConvexPart {
    /// From its top-left corner on.
    Ring ring;
    Vec2 low;
    Vec2 high;
};

/// Rounding error decides the edge directions of a very thin ring, and of very short edges. So such
/// a ring becomes a segment, and a very small one a point.
Ring dropDegenerateEdges(Ring ring) {
    const auto [low, high] = computeMinMaxCorners(ring);
    const auto [first, last] =
        std::ranges::minmax(ring, {}, high.x - low.x > high.y - low.y ? &Vec2::x : &Vec2::y);
    const auto liesOnAxis = [first = first, last = last](Vec2 corner) {
        return squaredDistanceToSegment(corner, first, last) <= minPenetration * minPenetration;
    };
    if (std::ranges::all_of(ring, liesOnAxis))
        ring = {first, last};
    const auto coincide = [](Vec2 a, Vec2 b) {
        return dot(b - a, b - a) <= minPenetration * minPenetration;
    };
    ring.erase(std::unique(ring.begin(), ring.end(), coincide), ring.end());
    while (ring.size() > 1 && coincide(ring.back(), ring.front()))
        ring.pop_back();
    return ring;
}

/// A sliver along each edge that two convex parts of a polygon share. A line that runs along such
/// an edge crosses the polygon's interior, and that of neither part.
std::vector<Ring> makeSeams(const std::vector<Ring>& parts) {
    std::map<std::array<double, 4>, Vec2> centreByEdge;
    std::vector<Ring> seams;
    for (const Ring& part : parts) {
        const Vec2 centre = computeCentroid(part);
        for (Vec2 from = part.back(); const Vec2 to : part) {
            centreByEdge[{from.x, from.y, to.x, to.y}] = centre;
            if (const auto other = centreByEdge.find({to.x, to.y, from.x, from.y});
                other != centreByEdge.end()) {
                const Vec2 middle = (from + to) * 0.5;
                seams.push_back({from, middle + (centre - middle) * 1e-3, to,
                                 middle + (other->second - middle) * 1e-3});
            }
            from = to;
        }
    }
    return seams;
}

/// The convex parts relative to `origin`, which keeps the numbers small. A `sign` of -1 mirrors
/// them through it.
std::vector<ConvexPart> makeRelativeConvexParts(const PlacedShape& whole, Vec2 origin, double sign,
                                                bool withSeams) {
    const Affine& own = whole.toWorld;
    const Affine toRelative{own.x * sign, own.y * sign, (own.shift - origin) * sign};
    std::vector<ConvexPart> parts;
    std::vector<Ring> rings = whole.shape.convexParts(inTexels(curveTolerance, own));
    if (withSeams)
        std::ranges::move(makeSeams(rings), std::back_inserter(rings));
    for (Ring& ring : rings) {
        ring = dropDegenerateEdges(transformRing(std::move(ring), toRelative));
        std::ranges::rotate(
            ring, std::ranges::min_element(ring, {}, [](Vec2 v) { return std::pair(v.y, v.x); }));
        const auto [low, high] = computeMinMaxCorners(ring);
        parts.push_back({std::move(ring), low, high});
    }
    return parts;
}

/// By the angle from the x axis, clockwise and below 360°.
bool hasSmallerAngle(Vec2 edge, Vec2 other) {
    const auto pointsUp = [](Vec2 direction) {
        return direction.y < 0 || (direction.y == 0 && direction.x < 0);
    };
    return pointsUp(edge) != pointsUp(other) ? pointsUp(other) : cross(edge, other) >= 0;
}

/// Merges the edges of two convex rings by their angles.
Ring minkowskiSum(const Ring& a, const Ring& b) {
    const auto edgeVector = [](const Ring& ring, std::size_t at) {
        return ring[(at + 1) % ring.size()] - ring[at];
    };
    const std::size_t edgesOfA = a.size() > 1 ? a.size() : 0;
    const std::size_t edgesOfB = b.size() > 1 ? b.size() : 0;
    Ring sum;
    sum.reserve(a.size() + b.size());
    std::size_t i = 0;
    std::size_t j = 0;
    do {
        sum.push_back(a[i % a.size()] + b[j % b.size()]);
        if (j == edgesOfB || (i < edgesOfA && hasSmallerAngle(edgeVector(a, i), edgeVector(b, j))))
            ++i;
        else
            ++j;
    } while (i < edgesOfA || j < edgesOfB);
    return sum;
}

/// Visits the differences whose boxes are `wanted`, until `visit` returns true. Returns whether it
/// did.
template <typename Wanted, typename Visit>
bool anyMinkowskiDifference(const PlacedShape& a, const PlacedShape& b, const Wanted& wanted,
                            const Visit& visit) {
    const bool isLineA = a.shape.kind() == HitShapeKind::Line;
    const bool isLineB = b.shape.kind() == HitShapeKind::Line;
    if (isLineA && isLineB)
        return false;
    const std::vector<ConvexPart> mirrored =
        makeRelativeConvexParts(b, a.toWorld.shift, -1, isLineA);
    for (const ConvexPart& one : makeRelativeConvexParts(a, a.toWorld.shift, 1, isLineB))
        for (const ConvexPart& other : mirrored)
            if (wanted(one.low + other.low, one.high + other.high) &&
                visit(minkowskiSum(one.ring, other.ring)))
                return true;
    return false;
}

constexpr auto everywhere = [](Vec2 /*low*/, Vec2 /*high*/) { return true; };

} // namespace

MeetingMoves::MeetingMoves(const Ring& difference) {
    std::tie(low_, high_) = computeMinMaxCorners(difference);
    for (Vec2 from = difference.back(); const Vec2 to : difference)
        // Rounding error decides the direction of a shorter edge.
        if (const double length = std::sqrt(dot(to - from, to - from)); length > minPenetration) {
            const Vec2 inward = Vec2{from.y - to.y, to.x - from.x} * (1 / length);
            sides_.push_back({inward, dot(inward, from) + minPenetration});
            from = to;
        }
}

std::optional<Span> MeetingMoves::clipRay(Vec2 start, Vec2 velocity) const {
    Span inside{-HUGE_VAL, HUGE_VAL};
    for (const auto& [inward, offset] : sides_) {
        const double distanceOutside = offset - dot(inward, start);
        const double rate = dot(inward, velocity);
        if (rate > 0)
            inside.from = std::max(inside.from, distanceOutside / rate);
        else if (rate < 0)
            inside.to = std::min(inside.to, distanceOutside / rate);
        else if (distanceOutside >= 0)
            return std::nullopt;
    }
    return inside.from < inside.to && sides_.size() > 2 ? std::optional(inside) : std::nullopt;
}

std::vector<MeetingMoves> findMeetingMoves(const PlacedShape& a, const PlacedShape& b) {
    std::vector<MeetingMoves> all;
    anyMinkowskiDifference(a, b, everywhere, [&](const Ring& difference) {
        all.emplace_back(difference);
        return false;
    });
    return all;
}

Ring PlacedShape::ring(double tolerance) const {
    Ring points = shape.ring(inTexels(tolerance, toWorld));
    std::ranges::transform(points, points.begin(), toWorld);
    return shape.kind() == HitShapeKind::Line ? points : clockwise(std::move(points));
}

Box PlacedShape::box() const {
    const auto [low, high] = transformCorners(shape.low(), shape.high(), toWorld);
    const Box box = pixelsBetween(low, high);
    // An upright line on a pixel's edge would have an empty box, which meets nothing.
    return shape.kind() == HitShapeKind::Line ? box.grown(1) : box;
}

bool meet(const PlacedShape& a, const PlacedShape& b) {
    const auto containsOrigin = [](Vec2 low, Vec2 high) {
        return low.x < 0 && low.y < 0 && high.x > 0 && high.y > 0;
    };
    if (const std::optional<bool> answer = meetByCores(a, b))
        return *answer;
    if (!a.box().meets(b.box()))
        return false;
    return anyMinkowskiDifference(a, b, containsOrigin, [](const Ring& difference) {
        return MeetingMoves(difference).clipRay({}, {}).has_value();
    });
}

void addMeetingTimes(const PlacedShape& a, const PlacedShape& b, Vec2 velocity,
                     std::vector<Span>& times) {
    anyMinkowskiDifference(a, b, everywhere, [&](const Ring& difference) {
        if (const std::optional<Span> inside = MeetingMoves(difference).clipRay({}, velocity))
            times.push_back(*inside);
        return false;
    });
}

void markMeetingMoves(const PlacedShape& a, const PlacedShape& b, Bitmap& moves, Point firstMove) {
    anyMinkowskiDifference(a, b, everywhere, [&](const Ring& difference) {
        const MeetingMoves meeting(difference);
        const Vec2 low = meeting.low();
        const Vec2 high = meeting.high();
        const Box part =
            intersection(pixelsBetween(low, high).grown(1), moves.box().moved(firstMove));
        const auto clampToPart = [&](double x) {
            return std::clamp<double>(x, part.x - 1, part.right());
        };
        for (int y = part.y; y < part.bottom(); ++y)
            if (const std::optional<Span> inside = meeting.clipRay({0, 1.0 * y}, {1, 0})) {
                const auto left =
                    static_cast<int>(std::floor(clampToPart(std::max(inside->from, low.x)))) + 1;
                const auto right =
                    static_cast<int>(std::ceil(clampToPart(std::min(inside->to, high.x))));
                moves.fill(Box::fromEdges(left, y, right, y + 1).moved(-firstMove));
            }
        return false;
    });
}

} // namespace hitscope
