#pragma once

#include <hitscope/geometry/hit_shape.h>
#include <hitscope/pixel/bitmap.h>

namespace hitscope {

/// How shapes lie on solid pixels, in exact area with each pixel a square.
struct Coverage {
    double solid = 0;
    /// Solid area outside the shapes.
    double uncovered = 0;
    /// The shapes' area off the solid.
    double empty = 0;

    double wrong() const { return uncovered + empty; }

    friend bool operator==(const Coverage&, const Coverage&) = default;
};

/// Measures polygons against a bitmap. By Green's theorem, the solid area within a ring is a sum
/// over its edges, so moving one corner costs only the rows that two edges span.
class SolidArea {
public:
    /// The total and the solid area of a ring, or one edge's contribution to them.
    struct Sums {
        double area = 0;
        double solid = 0;
    };

    explicit SolidArea(const Bitmap& bits);

    double total() const { return total_; }
    int height() const { return static_cast<int>(rowStarts_.size()) - 1; }
    Sums integrateEdge(Vec2 from, Vec2 to) const;
    /// Of rings that do not overlap: clockwise ones, less anticlockwise holes.
    Coverage coverage(const std::vector<Ring>& rings) const;
    /// Of the union of the shapes.
    Coverage measureCoverage(const std::vector<HitShape>& shapes) const;

private:
    /// Where a row turns solid or clear.
    struct Knot {
        double x;
        /// The solid length left of it, and the integral of that length.
        double length;
        double integral;
        /// 1 when the row is solid from here on.
        double slope;

        double lengthAt(double at) const { return length + slope * (at - x); }
        double integralAt(double at) const {
            return integral + (length + slope * (at - x) / 2) * (at - x);
        }
    };

    /// The mean solid length left of x, as x runs from `low` to `high`.
    double meanLength(int row, double low, double high) const;

    std::vector<Knot> knots_;
    /// Each row's first knot, and one past the last row's.
    std::vector<std::size_t> rowStarts_;
    double total_ = 0;
};

/// How the union of the shapes covers the solid pixels.
Coverage measureCoverage(const Bitmap& solid, const std::vector<HitShape>& shapes);

} // namespace hitscope
