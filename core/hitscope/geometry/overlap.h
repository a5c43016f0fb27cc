#pragma once

#include <hitscope/geometry/hit_shape.h>
#include <hitscope/pixel/bitmap.h>
#include <optional>

/// Two shapes meet when they share some area. A shared edge is not enough. A line meets a shape
/// whose interior it crosses.
namespace hitscope {

/// Where a frame's axes and its top-left lie in the world.
struct Affine {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 shift{};

    constexpr Vec2 operator()(Vec2 point) const { return x * point.x + y * point.y + shift; }
    /// `inner` first, then this.
    constexpr Affine operator*(const Affine& inner) const {
        return {x * inner.x.x + y * inner.x.y, x * inner.y.x + y * inner.y.y, (*this)(inner.shift)};
    }
    /// Not finite when the axes lie on one line.
    Affine inverse() const {
        const double scale = 1 / (x.x * y.y - x.y * y.x);
        const Affine back{Vec2{y.y, -x.y} * scale, Vec2{-y.x, x.x} * scale};
        return {back.x, back.y, Vec2() - back(shift)};
    }

    friend bool operator==(const Affine&, const Affine&) = default;
};

/// The corners of the upright box round a transformed one.
inline std::pair<Vec2, Vec2> transformCorners(Vec2 low, Vec2 high, const Affine& by) {
    const Vec2 middle = by((low + high) * 0.5);
    const Vec2 half = (high - low) * 0.5;
    const Vec2 reach{std::abs(by.x.x) * half.x + std::abs(by.y.x) * half.y,
                     std::abs(by.x.y) * half.x + std::abs(by.y.y) * half.y};
    return {middle - reach, middle + reach};
}

struct PlacedShape {
    HitShape shape;
    Affine toWorld{};

    /// Clockwise, unless it is a line. `tolerance` is in world pixels.
    Ring ring(double tolerance) const;
    /// A bounding box, which may not be tight when the shape is rotated.
    Box box() const;
};

/// A time interval, in ticks.
struct Span {
    double from = 0;
    double to = 0;
};

/// The moves of one convex part after which it meets another: their Minkowski difference.
class MeetingMoves {
public:
    explicit MeetingMoves(const Ring& difference);

    /// The minimum and maximum corners of its bounding box.
    Vec2 low() const { return low_; }
    Vec2 high() const { return high_; }
    /// Cyrus–Beck clipping: the times at which `start` + `velocity` · time is such a move.
    std::optional<Span> clipRay(Vec2 start, Vec2 velocity) const;

private:
    /// The points with dot(inward, point) > offset.
    struct HalfPlane {
        Vec2 inward;
        double offset;
    };

    std::vector<HalfPlane> sides_;
    Vec2 low_;
    Vec2 high_;
};

/// The moves of `b` after which they meet, for each two of their convex parts.
std::vector<MeetingMoves> findMeetingMoves(const PlacedShape& a, const PlacedShape& b);
bool meet(const PlacedShape& a, const PlacedShape& b);
/// Adds the open intervals in which they meet when `b` moves by `velocity` each tick. They are
/// unsorted, may overlap, and are infinite when nothing moves.
void addMeetingTimes(const PlacedShape& a, const PlacedShape& b, Vec2 velocity,
                     std::vector<Span>& times);
/// Sets the pixel of each whole-pixel move of `b` after which they meet. The pixel (0, 0) stands
/// for `firstMove`.
void markMeetingMoves(const PlacedShape& a, const PlacedShape& b, Bitmap& moves, Point firstMove);

} // namespace hitscope
