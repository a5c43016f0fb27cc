#include <hitscope/geometry/hit_shape.h>

#include <hitscope/geometry/rings.h>

#include <array>
#include <numbers>
#include <sstream>
#include <stdexcept>

namespace hitscope {
namespace {

std::vector<double> flattenCorners(const Ring& corners) {
    std::vector<double> numbers;
    for (const Vec2 corner : corners)
        numbers.insert(numbers.end(), {corner.x, corner.y});
    return numbers;
}

void require(bool condition, const char* cause) {
    if (!condition)
        throw std::invalid_argument(cause);
}

void checkNumbers(HitShapeKind kind, const std::vector<double>& numbers) {
    for (const double number : numbers) {
        require(std::isfinite(number), "it has a number that is not finite");
        require(std::abs(number) <= limits::hitboxCoordinate,
                "it has a number past the limit of ±65,536");
    }
    if (kind == HitShapeKind::Polygon) {
        require(numbers.size() >= 6 && numbers.size() % 2 == 0,
                "a polygon needs at least 3 points");
        require(numbers.size() <= 2 * limits::hitboxPoints,
                "it has more than the limit of 1,000 points");
    } else if (kind == HitShapeKind::Circle || kind == HitShapeKind::Capsule) {
        require(kind != HitShapeKind::Circle || numbers.size() == 3,
                "a circle has 3 numbers: x, y and the radius");
        require(kind != HitShapeKind::Capsule || numbers.size() == 5,
                "a capsule has 5 numbers: x and y of both centres, and the radius");
        require(numbers.back() > 0, "its radius must be above 0");
    } else {
        require(numbers.size() == 4, "it needs 4 numbers: x, y, the width and the height");
        require(numbers[2] > 0 && numbers[3] > 0, "its width and height must be above 0");
    }
}

std::vector<Ring> decomposePolygon(Ring corners) {
    // Editors repeat points, most often the first at the end.
    corners.erase(std::ranges::unique(corners).begin(), corners.end());
    if (corners.back() == corners.front())
        corners.pop_back();
    require(corners.size() >= 3, "a polygon needs at least 3 different points");
    require(convexHull(corners).size() >= 3, "its points lie on one line, so it has no area");
    if (const std::optional<Vec2> at = findSelfIntersection(corners)) {
        std::ostringstream cause;
        cause.imbue(std::locale::classic());
        cause << "its ring crosses or touches itself at (" << at->x << ", " << at->y << ')';
        throw std::invalid_argument(cause.str());
    }
    return decomposeIntoConvexParts(corners);
}

/// A multiple of four, so that the ring reaches as far as the curve does along both axes.
int countChords(double radius, double tolerance) {
    const double angle = 2 * std::acos(std::max(1 - tolerance / radius, 0.5));
    return 4 * static_cast<int>(std::clamp(std::ceil(std::numbers::pi / 2 / angle), 2.0, 4096.0));
}

/// Clockwise from the x axis.
Vec2 onUnitCircle(int step, int steps) {
    const int quarter = steps / 4;
    const double angle = std::numbers::pi / 2 * (step % quarter) / quarter;
    const Vec2 v{std::cos(angle), std::sin(angle)};
    return std::array{v, Vec2{-v.y, v.x}, Vec2{-v.x, -v.y}, Vec2{v.y, -v.x}}[step / quarter];
}

Ring ellipseRing(Vec2 centre, Vec2 radii, double tolerance) {
    Ring ring;
    for (int step = 0, steps = countChords(std::max(radii.x, radii.y), tolerance); step < steps;
         ++step) {
        const Vec2 out = onUnitCircle(step, steps);
        ring.push_back(centre + Vec2{out.x * radii.x, out.y * radii.y});
    }
    return ring;
}

Ring capsuleRing(Vec2 from, Vec2 to, double radius, double tolerance) {
    const Vec2 along = (to - from) * (radius / (to - from).length());
    const int steps = countChords(radius, tolerance);
    Ring ring;
    for (const auto& [centre, ahead] : {std::pair(to, along), std::pair(from, along * -1)})
        for (int step = 0; step <= steps / 2; ++step) {
            const Vec2 out = onUnitCircle(step, steps);
            ring.push_back(centre + Vec2{ahead.y, -ahead.x} * out.x + ahead * out.y);
        }
    return ring;
}

} // namespace

HitShape::HitShape(HitShapeKind kind, std::vector<double> numbers) : kind_(kind) {
    checkNumbers(kind, numbers);
    const auto data = std::make_shared<Data>(Data{std::move(numbers)});
    data_ = data;
    if (kind == HitShapeKind::Polygon) {
        data->parts = decomposePolygon(ring(0));
        std::tie(data->low, data->high) = computeMinMaxCorners(ring(0));
    } else if (kind == HitShapeKind::Rect || kind == HitShapeKind::Ellipse) {
        data->low = point(0);
        data->high = point(0) + point(1);
    } else {
        const auto [low, high] =
            computeMinMaxCorners({point(0), point(kind == HitShapeKind::Capsule ? 1 : 0)});
        data->low = low - Vec2{1, 1} * data->numbers.back();
        data->high = high + Vec2{1, 1} * data->numbers.back();
    }
}

HitShape::HitShape(const Ring& corners)
    : HitShape(HitShapeKind::Polygon, flattenCorners(corners)) {}

HitShape HitShape::moved(Vec2 by) const {
    std::vector<double> all = numbers();
    std::size_t coordinateCount = 2;
    if (kind_ == HitShapeKind::Polygon)
        coordinateCount = all.size();
    else if (kind_ == HitShapeKind::Capsule)
        coordinateCount = 4;
    for (std::size_t index = 0; index < coordinateCount; ++index)
        all[index] = snapped(all[index] + (index % 2 == 0 ? by.x : by.y), 1e9);
    return {kind_, std::move(all)};
}

Ring HitShape::ring(double tolerance) const {
    if (kind_ == HitShapeKind::Rect)
        return {low(), {high().x, low().y}, high(), {low().x, high().y}};
    if (kind_ == HitShapeKind::Capsule && (point(1) - point(0)).length() > 1e-9)
        return capsuleRing(point(0), point(1), numbers().back(), tolerance);
    if (kind_ != HitShapeKind::Polygon)
        return ellipseRing((low() + high()) * 0.5, (high() - low()) * 0.5, tolerance);
    Ring corners;
    for (std::size_t index = 0; index < numbers().size() / 2; ++index)
        corners.push_back(point(index));
    return corners;
}

std::vector<Ring> HitShape::convexParts(double tolerance) const {
    return kind_ == HitShapeKind::Polygon ? data_->parts : std::vector<Ring>{ring(tolerance)};
}

} // namespace hitscope
