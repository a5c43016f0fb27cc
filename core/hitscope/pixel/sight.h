#pragma once

#include <hitscope/pixel/bitmap.h>

#include <optional>

namespace hitscope {

/// What a line does where it passes exactly through a pixel corner: `Closed` also tests the two
/// pixels beside it.
enum class Corners { Closed, Open };

namespace detail {

/// A tile is 8 x 8 pixels and a block is 8 x 8 tiles, each one word with a row to a byte. It is no
/// part of the interface.
struct SightLayout {
    Bitmap bits;
    int columns = 0;
    int rows = 0;
    /// Which tiles are not blank, with a border of two blank blocks, which no clipped line can
    /// leave.
    std::vector<std::uint64_t> blocks;
    /// Only those are stored, so that even a large map stays in the cache. They are numbered
    /// from 1.
    std::vector<std::uint64_t> tiles;
    std::vector<std::uint32_t> tilesBefore;

    std::ptrdiff_t blockIndex(std::ptrdiff_t column, std::ptrdiff_t row) const {
        return (row + 2) * (columns + 4) + column + 2;
    }
};

/// x is negative when the line is clear.
using RayKernel = Point (*)(const SightLayout&, Point from, Point to, Corners);

} // namespace detail

/// Obstacle pixels, arranged for fast sight lines. It never changes, so threads can share it.
/// Its sides are at most 2^22 pixels.
class SightMap {
public:
    SightMap() : SightMap(Bitmap()) {}
    explicit SightMap(Bitmap obstacles);

    const Bitmap& bits() const { return layout_.bits; }
    std::size_t bytes() const;

    /// The first solid pixel that the segment between two pixel centres passes through, both ends
    /// included. The ends may lie anywhere within ±2^27; all is clear outside the map.
    std::optional<Point> firstSolid(Point from, Point to, Corners corners = Corners::Closed) const {
        const Point first = cast_(layout_, from, to, corners);
        return first.x < 0 ? std::nullopt : std::optional(first);
    }

private:
    detail::SightLayout layout_;
    detail::RayKernel cast_;
};

/// Every pixel of `obstacles` to which the exact line from `eye` is clear. The eye lies within the
/// bitmap; from outside it nothing is seen.
Bitmap visibility(const Bitmap& obstacles, Point eye, Corners corners = Corners::Closed);

} // namespace hitscope
