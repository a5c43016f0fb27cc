#pragma once

#include <hitscope/geometry/vec2.h>

#include <memory>
#include <vector>

namespace hitscope {

namespace limits {
constexpr int hitboxPoints = 1'000;
constexpr int hitboxCoordinate = 65'536;
} // namespace limits

/// The corners of a polygon. The last is joined to the first.
using Ring = std::vector<Vec2>;

enum class HitShapeKind { Rect, Circle, Ellipse, Capsule, Polygon, Line, HalfPlane };

/// A region that has some area and does not cross itself, an open chain of points, or a half-plane.
/// It never changes, and is cheap to copy.
class HitShape {
public:
    /// A rect and an ellipse take x, y, width and height; a circle x, y and radius; a capsule two
    /// centres and a radius; a polygon and a line x and y of each point; a half-plane a point on
    /// its edge and the way out. Throws std::invalid_argument, which says what is wrong with them.
    HitShape(HitShapeKind kind, std::vector<double> numbers);
    explicit HitShape(const Ring& corners, std::vector<Ring> holes = {});
    static HitShape line(const Ring& points);
    /// A circle that is tested as the regular polygon which Matter makes of it.
    static HitShape facetedCircle(Vec2 centre, double radius);

    HitShapeKind kind() const { return kind_; }
    /// False for a line and a half-plane, which have no area to measure.
    bool isRegion() const { return kind_ < HitShapeKind::Line; }
    bool isListOfPoints() const {
        return kind_ == HitShapeKind::Polygon || kind_ == HitShapeKind::Line;
    }
    bool isFaceted() const { return data_->isFaceted; }
    const std::vector<Ring>& holes() const { return data_->holes; }
    const std::vector<double>& numbers() const { return data_->numbers; }
    /// The numbers taken in twos.
    Vec2 point(std::size_t index) const { return {numbers()[2 * index], numbers()[2 * index + 1]}; }
    /// The minimum and maximum corners of its bounding box.
    Vec2 low() const { return data_->low; }
    Vec2 high() const { return data_->high; }
    HitShape moved(Vec2 by) const;
    /// Both keep its kind, its holes and its facets.
    HitShape withNumbers(std::vector<double> numbers) const;
    HitShape withPoints(const Ring& points) const;

    /// Its outline. A curve's lies inside it by `tolerance` at most; a polygon and a line have
    /// their points as they were given. A half-plane's is a square larger than any scene.
    Ring ring(double tolerance) const;
    /// Convex rings that make it up; for a line, its segments.
    std::vector<Ring> convexParts(double tolerance) const;
    /// Convex rings, segments or points that give exactly this shape when they are grown by
    /// `coreRadius`. Empty for an ellipse.
    const std::vector<Ring>& cores() const { return data_->cores; }
    double coreRadius() const { return data_->coreRadius; }

    friend bool operator==(const HitShape& a, const HitShape& b) {
        return a.kind_ == b.kind_ && a.numbers() == b.numbers() && a.holes() == b.holes() &&
               a.isFaceted() == b.isFaceted();
    }

private:
    struct Data {
        std::vector<double> numbers;
        std::vector<Ring> holes{};
        bool isFaceted = false;
        Vec2 low{};
        Vec2 high{};
        std::vector<Ring> cores{};
        double coreRadius = 0;
    };

    HitShape(Data given, HitShapeKind kind);

    HitShapeKind kind_;
    std::shared_ptr<const Data> data_;
};

} // namespace hitscope
