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
    } else if (kind == HitShapeKind::Line) {
        require(numbers.size() >= 4 && numbers.size() % 2 == 0, "a line needs at least 2 points");
        require(numbers.size() <= 2 * limits::hitboxPoints,
                "it has more than the limit of 1,000 points");
    } else if (kind == HitShapeKind::HalfPlane) {
        require(numbers.size() == 4,
                "a half-plane has 4 numbers: x and y of a point on its edge, and of its normal");
        require(std::hypot(numbers[2], numbers[3]) > 1e-9, "its normal must not be (0, 0)");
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

Ring checkRing(Ring corners) {
    // Editors repeat points, most often the first at the end.
    corners.erase(std::ranges::unique(corners).begin(), corners.end());
    if (corners.back() == corners.front())
        corners.pop_back();
    require(corners.size() >= 3, "a polygon needs at least 3 different points");
    require(convexHull(corners).size() >= 3, "its points lie on one line, so it has no area");
    return corners;
}

std::vector<Ring> decomposePolygon(const Ring& outline, std::vector<Ring> holes) {
    std::size_t points = outline.size();
    for (Ring& hole : holes) {
        checkNumbers(HitShapeKind::Polygon, flattenCorners(hole));
        points += hole.size();
        require(points <= limits::hitboxPoints, "it has more than the limit of 1,000 points");
        hole = checkRing(hole);
    }
    const Ring corners = checkRing(outline);
    if (const std::optional<Vec2> at = findSelfIntersection(corners, holes)) {
        std::ostringstream cause;
        cause.imbue(std::locale::classic());
        cause << (holes.empty() ? "its ring crosses or touches itself"
                                : "its rings cross, or a hole lies outside it,")
              << " at (" << at->x << ", " << at->y << ')';
        throw std::invalid_argument(cause.str());
    }
    return decomposeIntoConvexParts(corners, holes);
}

std::vector<Ring> splitIntoSegments(const Ring& points) {
    std::vector<Ring> segments;
    for (std::size_t index = 1; index < points.size(); ++index)
        if (points[index - 1] != points[index])
            segments.push_back({points[index - 1], points[index]});
    require(!segments.empty(), "a line needs at least 2 different points");
    return segments;
}

Ring halfPlaneRing(Vec2 point, Vec2 wayOut) {
    // Wider than the limit on coordinates, and narrow enough that doubles still resolve 1e-7 px.
    constexpr double extent = 6e7;
    const Vec2 inward = wayOut * (-extent / wayOut.length());
    const Vec2 along{inward.y, -inward.x};
    return {point - along, point + along, point + along + inward, point - along + inward};
}

/// Matter's `Bodies.circle` has a side for each pixel of radius: an even number from 10 to 26.
Ring facetedRing(Vec2 centre, double radius) {
    const int sides = 2 * static_cast<int>(std::ceil(std::clamp(radius, 10.0, 25.0) / 2));
    Ring ring;
    for (int side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * (side + 0.5) / sides;
        ring.push_back(centre + Vec2{std::cos(angle), std::sin(angle)} * radius);
    }
    return ring;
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

HitShape::HitShape(Data given, HitShapeKind kind) : kind_(kind) {
    checkNumbers(kind, given.numbers);
    const auto data = std::make_shared<Data>(std::move(given));
    data_ = data;
    if (kind == HitShapeKind::Rect || kind == HitShapeKind::Ellipse) {
        data->low = point(0);
        data->high = point(0) + point(1);
    } else if (kind == HitShapeKind::Circle || kind == HitShapeKind::Capsule) {
        const Ring centres =
            kind == HitShapeKind::Capsule ? Ring{point(0), point(1)} : Ring{point(0)};
        const auto [low, high] = computeMinMaxCorners(centres);
        data->coreRadius = data->numbers.back();
        data->cores = {centres};
        data->low = low - Vec2{1, 1} * data->coreRadius;
        data->high = high + Vec2{1, 1} * data->coreRadius;
    } else {
        std::tie(data->low, data->high) = computeMinMaxCorners(ring(0));
    }

    if (kind == HitShapeKind::Polygon) {
        data->cores = decomposePolygon(ring(0), data->holes);
    } else if (kind == HitShapeKind::Line) {
        data->cores = splitIntoSegments(ring(0));
    } else if (kind == HitShapeKind::Rect || kind == HitShapeKind::HalfPlane || data->isFaceted) {
        data->cores = {clockwise(ring(0))};
        data->coreRadius = 0;
    }
}

HitShape::HitShape(HitShapeKind kind, std::vector<double> numbers)
    : HitShape(Data{std::move(numbers)}, kind) {}

HitShape::HitShape(const Ring& corners, std::vector<Ring> holes)
    : HitShape(Data{flattenCorners(corners), std::move(holes)}, HitShapeKind::Polygon) {}

HitShape HitShape::line(const Ring& points) {
    return {HitShapeKind::Line, flattenCorners(points)};
}

HitShape HitShape::facetedCircle(Vec2 centre, double radius) {
    return {Data{.numbers = {centre.x, centre.y, radius}, .isFaceted = true}, HitShapeKind::Circle};
}

HitShape HitShape::withNumbers(std::vector<double> numbers) const {
    return {Data{std::move(numbers), holes(), isFaceted()}, kind_};
}

HitShape HitShape::withPoints(const Ring& points) const {
    return withNumbers(flattenCorners(points));
}

HitShape HitShape::moved(Vec2 by) const {
    std::vector<double> all = numbers();
    std::size_t coordinateCount = 2;
    if (isListOfPoints())
        coordinateCount = all.size();
    else if (kind_ == HitShapeKind::Capsule)
        coordinateCount = 4;
    for (std::size_t index = 0; index < coordinateCount; ++index)
        all[index] = snapped(all[index] + (index % 2 == 0 ? by.x : by.y), 1e9);
    std::vector<Ring> movedHoles = holes();
    for (Ring& hole : movedHoles)
        for (Vec2& corner : hole)
            corner = snapped(corner + by, 1e9);
    return {Data{std::move(all), std::move(movedHoles), isFaceted()}, kind_};
}

Ring HitShape::ring(double tolerance) const {
    if (kind_ == HitShapeKind::Rect)
        return {low(), {high().x, low().y}, high(), {low().x, high().y}};
    if (kind_ == HitShapeKind::Capsule && (point(1) - point(0)).length() > 1e-9)
        return capsuleRing(point(0), point(1), numbers().back(), tolerance);
    if (kind_ == HitShapeKind::HalfPlane)
        return halfPlaneRing(point(0), point(1));
    if (isFaceted())
        return facetedRing(point(0), numbers().back());
    if (!isListOfPoints())
        return ellipseRing((low() + high()) * 0.5, (high() - low()) * 0.5, tolerance);
    Ring corners;
    for (std::size_t index = 0; index < numbers().size() / 2; ++index)
        corners.push_back(point(index));
    return corners;
}

std::vector<Ring> HitShape::convexParts(double tolerance) const {
    return isListOfPoints() ? cores() : std::vector<Ring>{ring(tolerance)};
}

} // namespace hitscope
