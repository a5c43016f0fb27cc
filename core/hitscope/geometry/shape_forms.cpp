#include <hitscope/geometry/shape_forms.h>

#include <hitscope/geometry/rings.h>

#include <numbers>

namespace hitscope {
namespace {

constexpr std::size_t maxPartCorners = 8;
/// Box2D welds points within 2.5 mm, which is this at 40 px to the metre.
constexpr double weldingDistance = 0.1;

Ring weldCloseCorners(const Ring& ring) {
    Ring kept;
    for (const Vec2 corner : ring)
        if (std::ranges::none_of(
                kept, [&](Vec2 other) { return (corner - other).length() < weldingDistance; }))
            kept.push_back(corner);
    return kept;
}

/// Box2D takes the hull, and stops the program when that has no area.
Ring removeCollinearCorners(Ring ring) {
    constexpr double flat = 0.002;
    for (std::size_t index = 0; index < ring.size() && ring.size() >= 3;) {
        const std::size_t count = ring.size();
        const bool isFlat = distanceToSegment(ring[index], ring[(index + count - 1) % count],
                                              ring[(index + 1) % count]) < flat;
        if (isFlat)
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(index));
        index = isFlat ? 0 : index + 1;
    }
    return ring;
}

/// Halves the polygon recursively, because a triangle fan of a fine curve would be all slivers.
void addSmallParts(std::vector<HitShape>& parts, const Ring& convex) {
    if (convex.size() <= maxPartCorners) {
        if (convex.size() >= 3)
            parts.emplace_back(convex);
        return;
    }
    const auto middle = convex.begin() + std::ssize(convex) / 2;
    Ring first(convex.begin(), middle + 1);
    Ring second(middle, convex.end());
    second.push_back(convex.front());
    for (Ring* half : {&first, &second}) {
        if (half->size() > maxPartCorners)
            std::ranges::rotate(*half, half->begin() + std::ssize(*half) / 2);
        addSmallParts(parts, *half);
    }
}

} // namespace

Affine turning(double radians) {
    const double quarters = radians / (std::numbers::pi / 2);
    Vec2 along{std::cos(radians), std::sin(radians)};
    if (std::abs(quarters - std::round(quarters)) * std::numbers::pi / 2 < 1e-4)
        along = snapped(along, 1);
    return {along, {-along.y, along.x}};
}

HitShape transformed(const HitShape& shape, const Affine& by) {
    if (by == Affine())
        return shape;
    const auto placed = [&](Vec2 point) { return snapped(by(point), 1e6); };
    const double scale = std::max(by.x.length(), by.y.length());
    const double epsilon = scale * 1e-6;
    const bool isUpright = std::abs(by.x.y) + std::abs(by.y.x) < epsilon ||
                           std::abs(by.x.x) + std::abs(by.y.y) < epsilon;
    const bool keepsAngles = std::abs(by.x.length() - by.y.length()) < epsilon &&
                             std::abs(dot(by.x, by.y)) < epsilon * scale;
    const HitShapeKind kind = shape.kind();
    const auto placeRing = [&](Ring ring) {
        std::ranges::transform(ring, ring.begin(), placed);
        return ring;
    };
    if (kind == HitShapeKind::Line)
        return HitShape::line(placeRing(shape.ring(0)));
    if (kind == HitShapeKind::HalfPlane) {
        // A normal is transformed by the inverse transpose.
        const Affine back = by.inverse();
        const Vec2 out{dot(back.x, shape.point(1)), dot(back.y, shape.point(1))};
        const Vec2 normal = snapped(out * (1 / out.length()), 1e9);
        return {kind, {placed(shape.point(0)).x, placed(shape.point(0)).y, normal.x, normal.y}};
    }
    if (keepsAngles && (kind == HitShapeKind::Circle || kind == HitShapeKind::Capsule)) {
        std::vector<double> numbers;
        for (std::size_t index = 0; index < shape.numbers().size() / 2; ++index)
            numbers.insert(numbers.end(),
                           {placed(shape.point(index)).x, placed(shape.point(index)).y});
        numbers.push_back(snapped(shape.numbers().back() * scale, 1e6));
        return {kind, std::move(numbers)};
    }
    if (isUpright && kind != HitShapeKind::Capsule && kind != HitShapeKind::Polygon) {
        const auto [low, high] = computeMinMaxCorners({placed(shape.low()), placed(shape.high())});
        const Vec2 size = snapped(high - low, 1e6);
        return {kind == HitShapeKind::Rect ? kind : HitShapeKind::Ellipse,
                {low.x, low.y, size.x, size.y}};
    }
    std::vector<Ring> holes;
    std::ranges::transform(shape.holes(), std::back_inserter(holes), placeRing);
    return HitShape(placeRing(toPolygonRing(shape, std::isnormal(scale) ? 0.01 / scale : 1)),
                    std::move(holes));
}

bool isAlike(const HitShape& a, const HitShape& b) {
    const auto isNear = [](double x, double y) { return std::abs(x - y) < 1e-3; };
    const auto isSameRing = [&](const Ring& one, const Ring& other) {
        return std::ranges::equal(
            one, other, [&](Vec2 p, Vec2 q) { return isNear(p.x, q.x) && isNear(p.y, q.y); });
    };
    return a.kind() == b.kind() && std::ranges::equal(a.numbers(), b.numbers(), isNear) &&
           std::ranges::equal(a.holes(), b.holes(), isSameRing);
}

Ring toPolygonRing(const HitShape& shape, double tolerance) {
    Ring ring = shape.ring(tolerance);
    while (std::ssize(ring) > limits::hitboxPoints) {
        tolerance *= 2;
        ring = shape.ring(tolerance);
    }
    ring.erase(std::ranges::unique(ring).begin(), ring.end());
    if (ring.back() == ring.front())
        ring.pop_back();
    return ring;
}

std::vector<HitShape> splitIntoPhysicsShapes(const HitShape& shape) {
    if (shape.kind() == HitShapeKind::Circle || !shape.isRegion())
        return {shape};
    std::vector<HitShape> parts;
    std::vector<Ring> rings = shape.convexParts(0.05);
    if (shape.kind() == HitShapeKind::Capsule) {
        const Vec2 from = shape.point(0);
        const Vec2 to = shape.point(1);
        const double radius = shape.numbers().back();
        parts.emplace_back(HitShapeKind::Circle, std::vector{from.x, from.y, radius});
        if (from == to)
            return parts;
        parts.emplace_back(HitShapeKind::Circle, std::vector{to.x, to.y, radius});
        const Vec2 side = Vec2{to.y - from.y, from.x - to.x} * (radius / (to - from).length());
        rings = {{from + side, to + side, to - side, from - side}};
    }
    for (Ring& ring : rings) {
        std::ranges::transform(ring, ring.begin(),
                               [](Vec2 corner) { return snapped(corner, 1e6); });
        addSmallParts(parts, removeCollinearCorners(weldCloseCorners(clockwise(ring))));
    }
    return parts;
}

std::vector<HitShape> removeHolesBySplitting(const HitShape& shape) {
    if (shape.holes().empty())
        return {shape};
    return {shape.cores().begin(), shape.cores().end()};
}

} // namespace hitscope
