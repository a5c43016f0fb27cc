#include <hitscope/geometry/rings.h>

#include <array>

namespace hitscope {

double distanceToSegment(Vec2 p, Vec2 a, Vec2 b) {
    return (p - closestPointOnSegment(p, a, b)).length();
}

double signedArea(const Ring& ring) {
    double twice = 0;
    for (std::size_t index = 2; index < ring.size(); ++index)
        twice += cross(ring[index - 1] - ring[0], ring[index] - ring[0]);
    return twice / 2;
}

Ring clockwise(Ring ring) {
    if (signedArea(ring) < 0)
        std::ranges::reverse(ring);
    return ring;
}

std::pair<Vec2, Vec2> computeMinMaxCorners(const Ring& points) {
    Vec2 low = points.front();
    Vec2 high = low;
    for (const Vec2 point : points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    return {low, high};
}

Box pixelsBetween(Vec2 low, Vec2 high) {
    const auto pixelNear = [](Vec2 v) {
        return pixelAt({std::clamp(v.x, -2e8, 2e8), std::clamp(v.y, -2e8, 2e8)});
    };
    const Point first = pixelNear(low);
    const Point end = -pixelNear(high * -1);
    return Box::fromEdges(first.x, first.y, end.x, end.y);
}

std::size_t findNearestEdge(const Ring& ring, Vec2 p) {
    std::size_t nearest = 0;
    double least = HUGE_VAL;
    for (std::size_t index = 0; index < ring.size(); ++index)
        if (const double squared =
                squaredDistanceToSegment(p, ring[index], ring[(index + 1) % ring.size()]);
            squared < least) {
            least = squared;
            nearest = index;
        }
    return nearest;
}

double signedDistance(const Ring& ring, Vec2 p) {
    bool inside = false;
    for (Vec2 from = ring.back(); const Vec2 to : ring) {
        // The even-odd rule, with a horizontal ray from `p`.
        const bool spansRow = (from.y <= p.y) != (to.y <= p.y);
        if (spansRow && (cross(to - from, p - from) > 0) == (to.y > from.y))
            inside = !inside;
        from = to;
    }
    const std::size_t edge = findNearestEdge(ring, p);
    return distanceToSegment(p, ring[edge], ring[(edge + 1) % ring.size()]) * (inside ? -1 : 1);
}

Vec2 computeCentroid(const Ring& ring) {
    Vec2 moment;
    for (std::size_t index = 2; index < ring.size(); ++index) {
        const Vec2 one = ring[index - 1] - ring[0];
        const Vec2 other = ring[index] - ring[0];
        moment = moment + (one + other) * (cross(one, other) / 6);
    }
    return ring[0] + moment * (1 / signedArea(ring));
}

Ring clipConvexRing(Ring ring, const Box& box) {
    const std::array<std::pair<Vec2, int>, 4> sides{
        {{{1, 0}, box.x}, {{0, 1}, box.y}, {{-1, 0}, -box.right()}, {{0, -1}, -box.bottom()}}};
    for (const auto& [inward, offset] : sides) {
        Ring kept;
        for (std::size_t index = 0; index < ring.size(); ++index) {
            const Vec2 from = ring[index];
            const Vec2 to = ring[(index + 1) % ring.size()];
            const double fromDepth = dot(inward, from) - offset;
            const double toDepth = dot(inward, to) - offset;
            if (fromDepth >= 0)
                kept.push_back(from);
            if (fromDepth * toDepth < 0)
                kept.push_back(from + (to - from) * (fromDepth / (fromDepth - toDepth)));
        }
        ring = std::move(kept);
    }
    return ring;
}

} // namespace hitscope
