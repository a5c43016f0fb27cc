#include "tools/shape_grips.h"

#include <hitscope/geometry/rings.h>

#include <array>

namespace hitscope::gui {
namespace {

constexpr std::array<Point, 8> boxSides{
    {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

HitShape makeBoxShape(HitShapeKind kind, Vec2 one, Vec2 other) {
    const auto [low, high] = computeMinMaxCorners({one, other});
    const Vec2 size = snapped(high - low, 1e6);
    return {kind, {low.x, low.y, size.x, size.y}};
}

} // namespace

Ring computeShapeGrips(const HitShape& shape) {
    if (shape.isListOfPoints())
        return shape.ring(0);
    if (shape.kind() == HitShapeKind::HalfPlane) {
        constexpr double normalLength = 16;
        return {shape.point(0),
                shape.point(0) + shape.point(1) * (normalLength / shape.point(1).length())};
    }
    if (shape.kind() == HitShapeKind::Capsule) {
        const Vec2 along = shape.point(1) - shape.point(0);
        const Vec2 across =
            along == Vec2() ? Vec2{1, 0} : Vec2{along.y, -along.x} * (1 / along.length());
        const Vec2 middle = shape.point(0) + along * 0.5;
        return {shape.point(0), shape.point(1), middle + across * shape.numbers()[4],
                middle - across * shape.numbers()[4]};
    }
    Ring grips;
    const Vec2 half = (shape.high() - shape.low()) * 0.5;
    for (const Point side : boxSides)
        if (shape.kind() != HitShapeKind::Circle || side.x == 0 || side.y == 0)
            grips.push_back(shape.low() + half + Vec2{half.x * side.x, half.y * side.y});
    return grips;
}

HitShape moveShapeGrip(const HitShape& shape, std::size_t grip, Vec2 to, int subdivisions) {
    std::vector<double> numbers = shape.numbers();
    const Vec2 point = snapped(to, subdivisions);
    if (shape.kind() == HitShapeKind::Rect || shape.kind() == HitShapeKind::Ellipse) {
        const Point side = boxSides.at(grip);
        Vec2 low = shape.low();
        Vec2 high = shape.high();
        if (side.x < 0)
            low.x = point.x;
        if (side.x > 0)
            high.x = point.x;
        if (side.y < 0)
            low.y = point.y;
        if (side.y > 0)
            high.y = point.y;
        return makeBoxShape(shape.kind(), low, high);
    }
    if (shape.kind() == HitShapeKind::Circle) {
        numbers[2] = snapped((to - shape.point(0)).length(), subdivisions);
    } else if (shape.kind() == HitShapeKind::HalfPlane && grip == 1) {
        numbers[2] = point.x - numbers[0];
        numbers[3] = point.y - numbers[1];
    } else if (shape.kind() == HitShapeKind::Capsule && grip >= 2) {
        numbers[4] = snapped(distanceToSegment(to, shape.point(0), shape.point(1)), subdivisions);
    } else {
        numbers.at(2 * grip) = point.x;
        numbers.at(2 * grip + 1) = point.y;
    }
    return shape.withNumbers(std::move(numbers));
}

HitShape makeShapeFromDrag(HitShapeKind kind, Vec2 from, Vec2 to, int subdivisions, bool isSquare) {
    from = snapped(from, subdivisions);
    to = snapped(to, subdivisions);
    const Vec2 delta = to - from;
    if (kind == HitShapeKind::Circle)
        return {kind, {from.x, from.y, snapped(delta.length(), subdivisions)}};
    if (kind == HitShapeKind::Capsule)
        return {kind, {from.x, from.y, to.x, to.y, std::ceil(delta.length() / 4)}};
    const double side = std::max(std::abs(delta.x), std::abs(delta.y));
    return makeBoxShape(
        kind, from,
        isSquare ? from + Vec2{std::copysign(side, delta.x), std::copysign(side, delta.y)} : to);
}

} // namespace hitscope::gui
