#include <hitscope/geometry/convex_overlap.h>

#include <hitscope/geometry/rings.h>

#include <array>

namespace hitscope {
namespace {

/// Below these depths the answer is left to the Minkowski difference, so that a still pair, a sweep
/// and a miss map always agree.
constexpr double sureCurveDepth = 0.01;
constexpr double surePolygonDepth = 1e-5;
constexpr std::size_t maxCorePoints = 32;

enum class CoreOverlap { Apart, Grazing, Deep };

/// A convex ring, a segment or a point, placed. A ring is clockwise.
class PlacedCore {
public:
    PlacedCore(const Ring& core, const Affine& toWorld, Vec2 origin) : size_(core.size()) {
        const Affine toRelative{toWorld.x, toWorld.y, toWorld.shift - origin};
        const bool isMirrored = cross(toWorld.x, toWorld.y) < 0;
        for (std::size_t index = 0; index < size_; ++index) {
            const Vec2 point = toRelative(core[isMirrored ? size_ - 1 - index : index]);
            x_[index] = point.x;
            y_[index] = point.y;
        }
        x_[size_] = x_[0];
        y_[size_] = y_[0];
    }

    std::size_t size() const { return size_; }
    /// The first point is repeated after the last.
    Vec2 operator[](std::size_t index) const { return {x_[index], y_[index]}; }

private:
    std::size_t size_;
    // Not `Vec2`s, whose default values would take longer to write than the test takes.
    std::array<double, maxCorePoints + 1> x_;
    std::array<double, maxCorePoints + 1> y_;
};

/// Tries the edges of `one` as separating axes.
CoreOverlap testEdges(const PlacedCore& one, const PlacedCore& other) {
    CoreOverlap overlap = CoreOverlap::Deep;
    for (std::size_t index = 0; index < one.size(); ++index) {
        const Vec2 edge = one[index + 1] - one[index];
        if (edge == Vec2())
            continue;
        double depth = -HUGE_VAL;
        for (std::size_t point = 0; point < other.size(); ++point)
            depth = std::max(depth, cross(edge, other[point] - one[index]));
        if (depth <= 0)
            return CoreOverlap::Apart;
        if (depth < surePolygonDepth * (std::abs(edge.x) + std::abs(edge.y)))
            overlap = CoreOverlap::Grazing;
    }
    return overlap;
}

CoreOverlap testPolygons(const PlacedCore& a, const PlacedCore& b) {
    const CoreOverlap first = testEdges(a, b);
    return first == CoreOverlap::Apart ? first : std::min(first, testEdges(b, a));
}

/// Stops at the first that is below `enough`.
double squaredDistanceToEdges(const PlacedCore& points, const PlacedCore& edges, double enough) {
    const std::size_t edgeCount = edges.size() == 2 ? 1 : edges.size();
    double least = HUGE_VAL;
    for (std::size_t edge = 0; edge < edgeCount && least >= enough; ++edge)
        for (std::size_t point = 0; point < points.size(); ++point)
            least = std::min(least,
                             squaredDistanceToSegment(points[point], edges[edge], edges[edge + 1]));
    return least;
}

CoreOverlap testRounded(const PlacedCore& a, const PlacedCore& b, double radius) {
    const double deepRadius = std::max(radius - sureCurveDepth, 0.0);
    const double deep = deepRadius * deepRadius;
    double squared = squaredDistanceToEdges(a, b, deep);
    if (squared >= deep)
        squared = std::min(squared, squaredDistanceToEdges(b, a, deep));
    if (squared < deep)
        return CoreOverlap::Deep;
    const bool hasArea = a.size() > 2 || b.size() > 2;
    const bool coresCross =
        hasArea ? testPolygons(a, b) != CoreOverlap::Apart : segmentsCross(a[0], a[1], b[0], b[1]);
    if (coresCross)
        return deep > 0 ? CoreOverlap::Deep : CoreOverlap::Grazing;
    return squared >= radius * radius ? CoreOverlap::Apart : CoreOverlap::Grazing;
}

bool isUprightRect(const PlacedShape& placed) {
    return placed.shape.kind() == HitShapeKind::Rect && placed.toWorld.x.y == 0 &&
           placed.toWorld.y.x == 0;
}

/// The lesser side of the overlap of their upright boxes; negative where those are apart.
double measureBoxOverlap(const PlacedShape& a, const PlacedShape& b) {
    const auto [lowA, highA] = transformCorners(a.shape.low(), a.shape.high(), a.toWorld);
    const auto [lowB, highB] = transformCorners(b.shape.low(), b.shape.high(), b.toWorld);
    return std::min(std::min(highA.x, highB.x) - std::max(lowA.x, lowB.x),
                    std::min(highA.y, highB.y) - std::max(lowA.y, lowB.y));
}

/// Nothing when the shape has no cores, or its transform makes ellipses of its circles.
std::optional<double> findWorldRadius(const PlacedShape& placed) {
    const double radius = placed.shape.coreRadius();
    if (placed.shape.cores().empty())
        return std::nullopt;
    if (radius == 0)
        return 0;
    const Affine& by = placed.toWorld;
    const double squaredScale = dot(by.x, by.x);
    if (std::abs(dot(by.y, by.y) - squaredScale) + std::abs(dot(by.x, by.y)) > 1e-12 * squaredScale)
        return std::nullopt;
    return radius * std::sqrt(squaredScale);
}

/// A line may run between two parts of a polygon, and only touch each.
bool mayRunBetweenParts(const HitShape& line, const HitShape& polygon) {
    return line.kind() == HitShapeKind::Line && polygon.isRegion() && polygon.cores().size() > 1;
}

} // namespace

std::optional<bool> meetByCores(const PlacedShape& a, const PlacedShape& b) {
    if (a.shape.kind() == HitShapeKind::Line && b.shape.kind() == HitShapeKind::Line)
        return false;
    if (isUprightRect(a) && isUprightRect(b))
        if (const double depth = measureBoxOverlap(a, b); std::abs(depth) > surePolygonDepth)
            return depth > 0;
    const std::optional<double> radiusA = findWorldRadius(a);
    const std::optional<double> radiusB = findWorldRadius(b);
    // The slow test passes over most pairs of parts by their boxes.
    constexpr std::size_t maxCorePairs = 256;
    if (!radiusA || !radiusB || a.shape.cores().size() * b.shape.cores().size() > maxCorePairs)
        return std::nullopt;

    const double radius = *radiusA + *radiusB;
    bool isSure = !mayRunBetweenParts(a.shape, b.shape) && !mayRunBetweenParts(b.shape, a.shape);
    for (const Ring& coreA : a.shape.cores())
        for (const Ring& coreB : b.shape.cores()) {
            if (std::max(coreA.size(), coreB.size()) > maxCorePoints)
                return std::nullopt;
            const PlacedCore one(coreA, a.toWorld, a.toWorld.shift);
            const PlacedCore other(coreB, b.toWorld, a.toWorld.shift);
            const CoreOverlap overlap =
                radius == 0 ? testPolygons(one, other) : testRounded(one, other, radius);
            if (overlap == CoreOverlap::Deep)
                return true;
            isSure = isSure && overlap == CoreOverlap::Apart;
        }
    return isSure ? std::optional(false) : std::nullopt;
}

} // namespace hitscope
