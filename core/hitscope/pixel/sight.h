#pragma once

#include <hitscope/pixel/bitmap.h>

#include <optional>

namespace hitscope {

/// What a line does where it passes exactly through a pixel corner: `Closed` also tests the two pixels beside it.
enum class Corners { Closed, Open };

/// Obstacle pixels, arranged for fast sight lines. It never changes, so threads can share it.
class SightMap {
public:
    SightMap() = default;
    explicit SightMap(Bitmap obstacles) : bits_(std::move(obstacles)) {}

    const Bitmap& bits() const { return bits_; }
    std::size_t bytes() const { return bits_.bytes(); }

    /// The first solid pixel that the segment between two pixel centres passes through, both ends included.
    /// The ends may lie anywhere within ±2^27; all is clear outside the map.
    std::optional<Point> firstSolid(Point from, Point to, Corners corners = Corners::Closed) const;

private:
    Bitmap bits_;
};

/// Every pixel of `obstacles` to which the exact line from `eye` is clear. The eye lies within the bitmap.
Bitmap visibility(const Bitmap& obstacles, Point eye, Corners corners = Corners::Closed);

} // namespace hitscope
