// Keeps fitted shapes from flickering over an animation.
#include <hitscope/geometry/fit_one.h>

#include <hitscope/geometry/distance_transform.h>
#include <hitscope/geometry/fit_targets.h>
#include <hitscope/geometry/ring_fitter.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/pixel/bit_algebra.h>

#include <map>

namespace hitscope {
namespace {

/// Intersection over union of two shapes' bounding boxes. It is 0 when they share less than a
/// quarter of the smaller box.
double computeBoundsIou(const HitShape& a, const HitShape& b) {
    const auto areaBetween = [](Vec2 low, Vec2 high) {
        return std::max(high.x - low.x, 0.0) * std::max(high.y - low.y, 0.0);
    };
    const double areaA = areaBetween(a.low(), a.high());
    const double areaB = areaBetween(b.low(), b.high());
    const double shared =
        areaBetween({std::max(a.low().x, b.low().x), std::max(a.low().y, b.low().y)},
                    {std::min(a.high().x, b.high().x), std::min(a.high().y, b.high().y)});
    return shared < std::min(areaA, areaB) / 4 ? 0 : shared / (areaA + areaB - shared);
}

/// The old corners where the art is unchanged and the new ones elsewhere, in the order of the new
/// ring.
std::optional<HitShape> spliceRings(const Ring& old, const Ring& fresh,
                                    const std::function<bool(Vec2)>& isUnchangedAt,
                                    const Bitmap& solid, const FitOptions& options,
                                    std::size_t count) {
    std::multimap<double, Vec2> cornersByPosition;
    Ring held;
    for (std::size_t index = 0; index < fresh.size(); ++index)
        if (!isUnchangedAt(fresh[index]))
            cornersByPosition.emplace(index, fresh[index]);
    for (const Vec2 corner : old)
        if (const std::size_t edge = findNearestEdge(fresh, corner); isUnchangedAt(corner)) {
            cornersByPosition.emplace(
                static_cast<double>(edge) +
                    closestFractionOnSegment(corner, fresh[edge], fresh[(edge + 1) % fresh.size()]),
                corner);
            held.push_back(corner);
        }
    Ring ring;
    for (const auto& [place, corner] : cornersByPosition)
        ring.push_back(corner);
    if (held.empty() || ring.size() < 3)
        return std::nullopt;
    const SolidArea area(solid);
    const bool convex = options.kind == FitKind::Convex;
    RingFitter fitter(area, convex ? convexHull(ring) : ring, convex, held);
    if (fitter.ring().size() < 3 || !fitter.isValidRing() || !fitter.reduceTo(count))
        return std::nullopt;
    fitter.improveForMode(options.mode, count);
    return HitShape(fitter.ring());
}

/// `fresh` with one side, centre coordinate or radius as `old` has it.
std::optional<HitShape> restoreOldParameter(const HitShape& old, const HitShape& fresh,
                                            std::size_t index) {
    std::vector<double> numbers = fresh.numbers();
    if (fresh.kind() != HitShapeKind::Rect) {
        numbers[index] = old.numbers()[index];
        return HitShape(fresh.kind(), numbers);
    }
    const std::size_t axis = index % 2;
    const double end = index < 2 ? numbers[axis] + numbers[axis + 2]
                                 : old.numbers()[axis] + old.numbers()[axis + 2];
    numbers[index] = old.numbers()[index];
    numbers[axis + 2] = end - numbers[axis];
    return numbers[axis + 2] > 0 ? std::optional(HitShape(fresh.kind(), numbers)) : std::nullopt;
}

} // namespace

std::vector<int> matchPreviousShapes(const std::vector<HitShape>& fresh,
                                     const std::vector<HitShape>& old) {
    if (fresh.size() == 1 && old.size() == 1)
        return {0};
    std::multimap<double, std::pair<int, int>, std::greater<>> pairs;
    for (int one = 0; one < std::ssize(fresh); ++one)
        for (int other = 0; other < std::ssize(old); ++other)
            if (const double iou = computeBoundsIou(fresh[one], old[other]); iou > 0)
                pairs.emplace(iou, std::pair(one, other));
    std::vector predecessors(fresh.size(), -1);
    for (const auto& [iou, pair] : pairs)
        if (predecessors[pair.first] < 0 && std::ranges::count(predecessors, pair.second) == 0)
            predecessors[pair.first] = pair.second;
    return predecessors;
}

std::vector<HitShape> stabiliseShapes(const FittedFrame& before, const FittedFrame& now,
                                      const FitOptions& options) {
    if (before.shapes.empty() || now.shapes.empty())
        return now.shapes;
    Bitmap shared = cropped(before.solid, now.solid.box());
    intersectBitmap(shared, now.solid);
    const std::int64_t larger = std::max(before.solid.count(), now.solid.count());
    if (shared.count() == larger)
        return before.shapes;
    if (shared.count() < larger / 2)
        return now.shapes;
    const Bitmap solid =
        options.mode == FitMode::Inside ? erodeBitmap(now.solid, options.margin) : now.solid;
    const Box bounds = solid.bounds();
    const int reach =
        std::max(std::max(bounds.width, bounds.height) / 24, 2) + static_cast<int>(options.margin);
    const auto isUnchangedAt = [&](Vec2 at) {
        const Box near = pixelsBetween(at, at).grown(reach);
        return cropped(before.solid, near) == cropped(now.solid, near);
    };
    const SolidArea area(solid);
    const Coverage fresh = area.measureCoverage(now.shapes);
    const double allowedErrorRatio = options.hasVertices() ? 1.25 : 1.05;
    const double maxError =
        fresh.wrong() == 0 ? 0 : fresh.wrong() * allowedErrorRatio + fresh.solid / 500;
    std::vector<HitShape> shapes = now.shapes;
    const auto keepIfAcceptable = [&](std::size_t part, const std::optional<HitShape>& shape) {
        std::vector<HitShape> tried = shapes;
        tried[part] = shape.value_or(tried[part]);
        if (const Coverage found = area.measureCoverage(tried);
            found.wrong() <= maxError && satisfiesFitMode(options.mode, found))
            shapes = std::move(tried);
    };
    const std::vector<int> predecessors = matchPreviousShapes(now.shapes, before.shapes);
    for (std::size_t part = 0; part < shapes.size(); ++part) {
        if (predecessors[part] < 0)
            continue;
        const HitShape& own = now.shapes[part];
        const HitShape& old = before.shapes[predecessors[part]];
        if (options.hasVertices()) {
            const std::size_t count = shapes.size() == 1 ? options.vertices : own.ring(0).size();
            keepIfAcceptable(part, spliceRings(old.ring(0), own.ring(0), isUnchangedAt,
                                               selectPixelsNearestShape(solid, now.shapes, part),
                                               options, count));
            continue;
        }
        keepIfAcceptable(part, old);
        for (std::size_t index = 0; index < own.numbers().size(); ++index)
            keepIfAcceptable(part, restoreOldParameter(old, shapes[part], index));
    }
    return shapes;
}

} // namespace hitscope
