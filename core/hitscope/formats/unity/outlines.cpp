#include <hitscope/formats/unity/outlines.h>

#include <hitscope/analysis/fitting.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/tracing.h>

namespace hitscope::unity {
namespace {

bool enclosesRing(const HitShape& outer, const HitShape& inner) {
    if (inner.low().x <= outer.low().x || inner.low().y <= outer.low().y ||
        inner.high().x >= outer.high().x || inner.high().y >= outer.high().y)
        return false;
    const Ring ring = outer.ring(0);
    return std::ranges::all_of(inner.ring(0),
                               [&](Vec2 point) { return signedDistance(ring, point) < 0; });
}

/// Simplifying can make a ring cross itself, and its convex hull then stands for it.
HitShape makeSimpleShape(const Ring& traced, const Box& frame) {
    const double tolerance = std::max(0.9, std::max(frame.width, frame.height) / 64.0);
    const Ring simple = fitOutline(traced, frame, tolerance);
    const bool isUsable = simple.size() >= 3 && simple.size() <= limits::hitboxPoints &&
                          !findSelfIntersection(simple);
    return HitShape(isUsable ? simple : convexHull(traced));
}

} // namespace

Hitboxes nestRings(const std::vector<HitShape>& rings) {
    std::vector<std::vector<std::size_t>> enclosing(rings.size());
    // A frame past the limit is refused later, and this takes quadratic time.
    if (std::ssize(rings) <= 4 * limits::shapesOnFrame)
        for (std::size_t inner = 0; inner < rings.size(); ++inner)
            for (std::size_t outer = 0; outer < rings.size(); ++outer)
                if (enclosesRing(rings[outer], rings[inner]))
                    enclosing[inner].push_back(outer);

    std::vector<std::vector<Ring>> holes(rings.size());
    for (std::size_t inner = 0; inner < rings.size(); ++inner) {
        if (enclosing[inner].size() % 2 == 0)
            continue;
        const auto depth = [&](std::size_t ring) { return enclosing[ring].size(); };
        holes[std::ranges::max(enclosing[inner], {}, depth)].push_back(rings[inner].ring(0));
    }
    Hitboxes shapes;
    for (std::size_t ring = 0; ring < rings.size(); ++ring)
        if (enclosing[ring].size() % 2 == 0)
            shapes.push_back(
                {holes[ring].empty() ? rings[ring] : HitShape(rings[ring].ring(0), holes[ring])});
    return shapes;
}

Hitboxes approximateGeneratedShape(const Picture& sprite) {
    // Unity leaves out alphas up to its tolerance of 200, and specks.
    constexpr int lowestSolidAlpha = 201;
    constexpr double leastArea = 4;
    constexpr std::size_t maxRings = 16;
    if (sprite.box().area() > limits::fittedPixels)
        return {};
    std::vector<Ring> traced = tracePixelOutlines(computeSolidBitmap(sprite, lowestSolidAlpha));
    if (traced.empty())
        traced = tracePixelOutlines(computeSolidBitmap(sprite, 1));
    const auto area = [](const Ring& ring) { return std::abs(signedArea(ring)); };
    std::ranges::stable_sort(traced, std::greater(), area);
    traced.resize(std::min(traced.size(), maxRings));

    std::vector<HitShape> outlines;
    std::vector<HitShape> rings;
    for (const Ring& ring : traced) {
        if (area(ring) < leastArea && !rings.empty())
            break;
        rings.push_back(makeSimpleShape(ring, sprite.box()));
        if (signedArea(ring) > 0)
            outlines.push_back(rings.back());
    }
    Hitboxes shapes;
    try {
        shapes = nestRings(rings);
    } catch (const std::invalid_argument&) {
        // Two simplified holes cross, so all are taken as solid.
        std::ranges::transform(outlines, std::back_inserter(shapes),
                               [](const HitShape& shape) { return Hitbox{shape}; });
    }
    for (Hitbox& hitbox : shapes)
        hitbox.isApproximate = true;
    return shapes;
}

} // namespace hitscope::unity
