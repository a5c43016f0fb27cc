#include <hitscope/geometry/tracing.h>

#include <hitscope/geometry/polygon_fill.h>
#include <hitscope/geometry/ring_fitter.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/run_regions.h>

#include <bit>

namespace hitscope {
namespace {

/// The fitter's time grows with the square of this.
constexpr std::size_t maxFittedCorners = 600;

/// Follows the boundary along pixel edges, from the top-left corner of a solid pixel with a clear
/// one above it. Each such pixel on the way is set in `visited`.
Ring traceOutline(const Bitmap& solid, Point start, Bitmap& visited) {
    constexpr std::array<Point, 4> directions{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    // The pixel ahead and to the right of a corner, for each direction.
    constexpr std::array<Point, 4> aheadRight{{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}};
    Ring ring;
    Point at = start;
    int direction = 0;
    do {
        if (direction == 0)
            visited.set(at);
        at = at + directions[direction];
        // In clockwise quarter turns: left if the pixel ahead on the left is solid, else straight
        // on if the one on the right is, else right.
        int turn = 1;
        if (solid.get(at + aheadRight[(direction + 3) % 4]))
            turn = 3;
        else if (solid.get(at + aheadRight[direction]))
            turn = 0;
        direction = (direction + turn) % 4;
        if (turn != 0)
            ring.push_back(toVec(at));
    } while (at != start || direction != 0);
    return ring;
}

/// By Douglas and Peucker's method, between the corners that `kept` already has.
Ring simplifyRing(const Ring& ring, std::vector<bool> kept, double tolerance) {
    const std::size_t count = ring.size();
    std::vector<std::size_t> anchors;
    for (std::size_t index = 0; index < count; ++index)
        if (kept[index])
            anchors.push_back(index);
    anchors.push_back(anchors.front() + count);
    std::vector<std::pair<std::size_t, std::size_t>> spans;
    for (std::size_t index = 1; index < anchors.size(); ++index)
        spans.emplace_back(anchors[index - 1], anchors[index]);
    while (!spans.empty()) {
        const auto [first, last] = spans.back();
        spans.pop_back();
        std::size_t farthest = first;
        double most = tolerance * tolerance;
        for (std::size_t index = first + 1; index < last; ++index)
            if (const double squaredDistance = squaredDistanceToSegment(
                    ring[index % count], ring[first % count], ring[last % count]);
                squaredDistance > most) {
                most = squaredDistance;
                farthest = index;
            }
        if (farthest != first) {
            kept[farthest % count] = true;
            spans.insert(spans.end(), {{first, farthest}, {farthest, last}});
        }
    }
    Ring fewer;
    for (std::size_t index = 0; index < count; ++index)
        if (kept[index])
            fewer.push_back(ring[index]);
    return fewer;
}

/// Sets or clears a pixel wherever two meet only at a corner, until none do.
void removeDiagonalContacts(Bitmap& bits, bool mayGrow) {
    bool hasChanged = true;
    while (hasChanged) {
        hasChanged = false;
        const Box bounds = bits.bounds();
        for (int y = bounds.y; y < bounds.bottom(); ++y)
            for (int x = bounds.x; x < bounds.right(); ++x) {
                const bool own = bits.get({x, y});
                const bool isChequered = own != bits.get({x + 1, y}) &&
                                         own != bits.get({x, y + 1}) &&
                                         own == bits.get({x + 1, y + 1});
                if (!isChequered)
                    continue;
                bits.set({own == mayGrow ? x + 1 : x, y}, mayGrow);
                hasChanged = true;
            }
    }
}

Ring shifted(Ring ring, Vec2 by) {
    for (Vec2& corner : ring)
        corner = corner + by;
    return ring;
}

bool isOnEdge(Vec2 corner, const Box& frame) {
    return corner.x == frame.x || corner.y == frame.y || corner.x == frame.right() ||
           corner.y == frame.bottom();
}

bool areAllNearRing(const Ring& points, const Ring& ring, double distance) {
    return std::ranges::all_of(
        points, [&](Vec2 point) { return std::abs(signedDistance(ring, point)) <= distance; });
}

} // namespace

std::vector<Ring> tracePixelOutlines(const Bitmap& solid) {
    std::vector<Ring> rings;
    Bitmap visited(solid.width(), solid.height());
    for (int y = 0; y < solid.height(); ++y)
        for (int x = 0; x < solid.width(); x += 64)
            for (std::uint64_t tops = solid.word({x, y}) & ~solid.word({x, y - 1}); tops != 0;
                 tops &= tops - 1)
                if (const Point start{x + std::countr_zero(tops), y}; !visited.get(start))
                    rings.push_back(traceOutline(solid, start, visited));
    return rings;
}

Ring traceLargestOutline(Bitmap bits, bool mayGrow) {
    removeDiagonalContacts(bits, mayGrow);
    std::vector<Ring> rings = tracePixelOutlines(PixelPieces(bits, false).largest());
    if (rings.empty())
        return {};
    // It ends on its top-left corner, with which a fit begins.
    std::ranges::rotate(rings.front(), rings.front().end() - 1);
    return rings.front();
}

Ring findBoundaryPoints(const Bitmap& bits) {
    Ring points;
    const Box corners = bits.bounds().grown(1);
    for (int y = corners.y; y < corners.bottom(); ++y)
        for (int x = corners.x; x < corners.right(); ++x) {
            const std::uint64_t twoAbove = bits.word({x - 1, y - 1}) & 0b11;
            const std::uint64_t twoBelow = bits.word({x - 1, y}) & 0b11;
            const std::uint64_t allFour = twoAbove | (twoBelow << 2);
            if (allFour != 0 && allFour != 0b1111)
                points.push_back(toVec({x, y}));
        }
    return points;
}

Ring computeSolidHull(const Bitmap& bits) {
    Ring runCorners;
    for (int y = 0; y < bits.height(); ++y)
        forEachRunInRow(bits, y, true, [&](int from, int to) {
            for (const Point corner : {Point{from, y}, {to, y}, {from, y + 1}, {to, y + 1}})
                runCorners.push_back(toVec(corner));
        });
    return convexHull(runCorners);
}

std::vector<Vec2> simplifyPath(const std::vector<Vec2>& path, double tolerance) {
    std::vector<bool> kept(path.size());
    kept.front() = true;
    kept.back() = true;
    return simplifyRing(path, std::move(kept), tolerance);
}

Ring simplifyOutline(const Ring& outline, const Box& frame, double tolerance) {
    Ring ring = clockwise(outline);
    if (ring.size() == 4)
        return ring;
    std::vector<bool> kept;
    for (const Vec2 corner : ring)
        kept.push_back(isOnEdge(corner, frame));
    // Two extreme corners, which any simplification keeps, are the first anchors.
    const auto [first, last] =
        std::ranges::minmax_element(ring, {}, [](Vec2 corner) { return corner.x + corner.y; });
    kept[first - ring.begin()] = true;
    kept[last - ring.begin()] = true;
    const Ring simplified = simplifyRing(ring, kept, tolerance);
    return simplified.size() >= 3 ? simplified : simplifyRing(ring, kept, 0.5);
}

Ring fitOutline(const Ring& outline, const Box& frame, double tolerance) {
    Ring simplified = simplifyOutline(outline, frame, tolerance);
    if (simplified.size() > maxFittedCorners || simplified.size() == outline.size())
        return simplified;
    const Ring ring = clockwise(outline);
    Ring held;
    std::ranges::copy_if(ring, std::back_inserter(held),
                         [&](Vec2 corner) { return isOnEdge(corner, frame); });
    const auto [low, high] = computeMinMaxCorners(ring);
    const Point size = pixelAt(high - low);
    const SolidArea area(fillPolygon(shifted(ring, low * -1), {0, 0, size.x, size.y}));
    RingFitter fitter(area, shifted(simplified, low * -1), false, shifted(held, low * -1));
    Ring best = simplified;
    for (std::size_t count = simplified.size();
         fitter.isValidRing() && count >= std::max<std::size_t>(held.size(), 3) &&
         fitter.reduceTo(count);
         count -= 1 + count / 16) {
        fitter.improve(count);
        const Ring fitted = shifted(fitter.ring(), low);
        if (!areAllNearRing(ring, fitted, tolerance) || !areAllNearRing(fitted, ring, tolerance) ||
            !areAllNearRing(held, fitted, 0))
            break;
        best = fitted;
    }
    return best;
}

} // namespace hitscope
