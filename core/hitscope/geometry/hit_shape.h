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

enum class HitShapeKind { Rect, Circle, Ellipse, Capsule, Polygon };

/// A shape that has some area and does not cross itself. It never changes, and is cheap to copy.
class HitShape {
public:
    /// A rect and an ellipse take x, y, width and height; a circle x, y and radius; a capsule two
    /// centres and a radius; a polygon x and y of each corner. Throws std::invalid_argument, which
    /// says what is wrong with them.
    HitShape(HitShapeKind kind, std::vector<double> numbers);
    explicit HitShape(const Ring& corners);

    HitShapeKind kind() const { return kind_; }
    const std::vector<double>& numbers() const { return data_->numbers; }
    /// The numbers taken in twos.
    Vec2 point(std::size_t index) const { return {numbers()[2 * index], numbers()[2 * index + 1]}; }
    /// The minimum and maximum corners of its bounding box.
    Vec2 low() const { return data_->low; }
    Vec2 high() const { return data_->high; }
    HitShape moved(Vec2 by) const;

    /// Its outline. A curve's lies inside it by `tolerance` at most; a polygon's has the corners as
    /// they were given.
    Ring ring(double tolerance) const;
    /// Convex rings that make it up.
    std::vector<Ring> convexParts(double tolerance) const;

    friend bool operator==(const HitShape& a, const HitShape& b) {
        return a.kind_ == b.kind_ && a.numbers() == b.numbers();
    }

private:
    struct Data {
        std::vector<double> numbers;
        Vec2 low{};
        Vec2 high{};
        /// The convex decomposition, for a polygon.
        std::vector<Ring> parts{};
    };

    HitShapeKind kind_;
    std::shared_ptr<const Data> data_;
};

} // namespace hitscope
