#pragma once

#include <hitscope/pixel/bitmap.h>

#include <optional>

namespace hitscope {
namespace detail {

/// Squares of 8 x 8 bits, a row to each byte, with one blank square all round. It is no part of the interface.
struct TileGrid {
    int columns = 0;
    int rows = 0;
    std::vector<std::uint64_t> tiles;
};

} // namespace detail

/// What a line does where it passes exactly through a pixel corner: `Closed` also tests the two pixels beside it.
enum class Corners { Closed, Open };

/// Obstacle pixels, arranged for fast sight lines. It never changes, so threads can share it.
/// Its sides are at most 2^22 pixels.
class SightMap {
public:
    SightMap() = default;
    explicit SightMap(Bitmap obstacles);

    const Bitmap& bits() const { return bits_; }
    std::size_t bytes() const;

    /// The first solid pixel that the segment between two pixel centres passes through, both ends included.
    /// The ends may lie anywhere within ±2^27; all is clear outside the map.
    std::optional<Point> firstSolid(Point from, Point to, Corners corners = Corners::Closed) const {
        const Point first = cast(from, to, corners);
        return first.x < 0 ? std::nullopt : std::optional(first);
    }

private:
    /// x is negative when the line is clear.
    Point cast(Point from, Point to, Corners corners) const;

    Bitmap bits_;
    detail::TileGrid fine_;
    /// One bit for each tile of `fine_`.
    detail::TileGrid coarse_;
};

/// Every pixel of `obstacles` to which the exact line from `eye` is clear. The eye lies within the bitmap; from
/// outside it nothing is seen.
Bitmap visibility(const Bitmap& obstacles, Point eye, Corners corners = Corners::Closed);

} // namespace hitscope
