// A convex body fits between two convex solids when, along some axis, the gap between them is as
// wide as the body. By the separating axis theorem, only the normals of the three need be tried.
// A way leads between two solids when it crosses the shortest line that joins them.
#include <hitscope/collision/walk/passage.h>

#include <hitscope/geometry/rings.h>

#include <set>

namespace hitscope {
namespace {

constexpr double spareRoom = 1.5;

struct ConvexSolid {
    Ring ring;
    Box box;
    const WalkSolid* solid;
    PlacedHitbox part;
};

/// In order along the way, which may run `offCentre` from the middle of a passage.
std::vector<ConvexSolid> collectConvexSolids(const WalkLevel& level, const std::vector<Vec2>& way,
                                             double offCentre) {
    constexpr double tolerance = 0.001;
    const Vec2 reach = level.body().size() * 0.5 + Vec2{1, 1} * (spareRoom + offCentre);
    std::vector<ConvexSolid> solids;
    std::set<std::tuple<const void*, const void*, double, double, double, double>> known;
    for (std::size_t index = 0; index + 1 < way.size(); ++index) {
        const auto [low, high] = computeMinMaxCorners({way[index], way[index + 1]});
        const Box area = pixelsBetween(low - reach, high + reach);
        const std::size_t first = solids.size();
        level.anyPartIn(area, [&](const WalkSolid& solid, const PlacedHitbox& part) {
            const Affine& toWorld = part.placed.toWorld;
            if (part.oneWay != Vec2() || !known
                                              .emplace(&solid, part.hitbox, toWorld.shift.x,
                                                       toWorld.shift.y, toWorld.x.x, toWorld.y.y)
                                              .second)
                return false;
            const double scale = std::max(toWorld.x.length(), toWorld.y.length());
            for (Ring& ring : part.placed.shape.convexParts(tolerance / scale)) {
                std::ranges::transform(ring, ring.begin(), toWorld);
                const auto [ringLow, ringHigh] = computeMinMaxCorners(ring);
                if (const Box box = pixelsBetween(ringLow, ringHigh).grown(1); box.meets(area))
                    solids.push_back({std::move(ring), box, &solid, part});
            }
            return false;
        });
        std::stable_sort(solids.begin() + static_cast<std::ptrdiff_t>(first), solids.end(),
                         [&](const ConvexSolid& one, const ConvexSolid& other) {
                             return (toVec(one.box.centre()) - way[index]).length() <
                                    (toVec(other.box.centre()) - way[index]).length();
                         });
    }
    return solids;
}

/// From the first ring to the second. They do not overlap.
std::pair<Vec2, Vec2> findShortestLine(const Ring& one, const Ring& other) {
    std::pair<Vec2, Vec2> shortest;
    double least = HUGE_VAL;
    const auto tryCorners = [&](const Ring& corners, const Ring& edges, bool isSwapped) {
        for (Vec2 from = edges.back(); const Vec2 to : edges) {
            for (const Vec2 corner : corners) {
                const Vec2 near = closestPointOnSegment(corner, from, to);
                if (const double squared = dot(near - corner, near - corner); squared < least) {
                    least = squared;
                    shortest = isSwapped ? std::pair(near, corner) : std::pair(corner, near);
                }
            }
            from = to;
        }
    };
    tryCorners(one, other, false);
    tryCorners(other, one, true);
    return shortest;
}

bool leadsAcross(const std::vector<Vec2>& way, Vec2 from, Vec2 to) {
    bool isAcross = false;
    const auto isLeft = [&](Vec2 point) { return cross(to - from, point - from) < 0; };
    for (std::size_t index = 0; index + 1 < way.size(); ++index) {
        const Vec2 step = way[index + 1] - way[index];
        if (isLeft(way[index]) != isLeft(way[index + 1]) &&
            cross(step, from - way[index]) * cross(step, to - way[index]) < 0)
            isAcross = !isAcross;
    }
    return isAcross;
}

Span projectRing(const Ring& ring, Vec2 axis) {
    Span span{HUGE_VAL, -HUGE_VAL};
    for (const Vec2 corner : ring)
        span = {std::min(span.from, dot(corner, axis)), std::max(span.to, dot(corner, axis))};
    return span;
}

bool fitsBetween(const Ring& body, const Ring& one, const Ring& other) {
    for (const Ring* ring : {&one, &other, &body})
        for (Vec2 from = ring->back(); const Vec2 to : *ring) {
            const Vec2 axis{from.y - to.y, to.x - from.x};
            from = to;
            if (axis == Vec2())
                continue;
            const Span first = projectRing(one, axis);
            const Span second = projectRing(other, axis);
            const double gap = std::max(first.from - second.to, second.from - first.to);
            if (gap <= 0)
                continue;
            if (const Span width = projectRing(body, axis); gap >= width.to - width.from)
                return true;
        }
    return false;
}

} // namespace

std::optional<Passage> measurePassage(const WalkLevel& level, const std::vector<Vec2>& way,
                                      double most) {
    const WalkBody& body = level.body();
    const Ring hull = body.findConvexHull();
    const std::vector<ConvexSolid> solids = collectConvexSolids(level, way, most / 2 + 1);
    std::vector<BoxIndex::Item> items;
    items.reserve(solids.size());
    for (const ConvexSolid& solid : solids)
        items.push_back({solid.box, static_cast<int>(items.size())});
    const BoxIndex index(items);

    std::optional<Passage> narrowest;
    const auto measurePair = [&](const ConvexSolid& one, const ConvexSolid& other) {
        const auto [from, to] = findShortestLine(one.ring, other.ring);
        const auto fitsIfNarrowerBy = [&](double amount) {
            const Vec2 factors = body.findShrinkFactors(amount / 2);
            Ring smaller = hull;
            for (Vec2& corner : smaller)
                corner = {corner.x * factors.x, corner.y * factors.y};
            return fitsBetween(smaller, one.ring, other.ring);
        };
        constexpr double precision = 0.001;
        double tooLittle = narrowest ? narrowest->shortBy + precision : -spareRoom;
        if (!leadsAcross(way, from, to) || tooLittle >= most || fitsIfNarrowerBy(tooLittle))
            return;
        double enough = most;
        while (enough - tooLittle > precision / 2) {
            const double middle = (tooLittle + enough) / 2;
            if (fitsIfNarrowerBy(middle))
                enough = middle;
            else
                tooLittle = middle;
        }
        narrowest = {
            enough,
            (from + to) * 0.5,
            {nameSolid(*one.solid, one.part, from), nameSolid(*other.solid, other.part, to)}};
    };
    const int reach = qCeil(std::max(body.size().x, body.size().y) + spareRoom);
    for (const BoxIndex::Item& one : items) {
        std::vector<int> others;
        index.forEachMeeting(one.box.grown(reach), [&](const BoxIndex::Item& other) {
            if (other.id > one.id)
                others.push_back(other.id);
        });
        std::ranges::sort(others);
        for (const int other : others)
            measurePair(solids[one.id], solids[other]);
    }
    return narrowest;
}

} // namespace hitscope
