// A hierarchical ray cast, which does not walk pixel by pixel. A table gives the cells that a line
// may touch in a square of 8 x 8, so one AND tests eight steps. It is applied first to the tiles of
// a block, 64 pixels at a time, and then to the pixels of each remaining tile. The table is
// conservative. A candidate pixel is confirmed in fixed point, or in exact integers next to a
// corner.
//
// The instruction sets differ here only in their population count, which finds a tile among those
// that are stored.
#include <hitscope/pixel/detail/footprints.h>
#include <hitscope/pixel/detail/ray_kernel.h>
#include <hitscope/pixel/detail/words.h>

#include <bit>
#include <cstdlib>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitscope/pixel/ray_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

constexpr Point noHit{-1, -1};
/// From cells in fixed point to whole squares.
constexpr int squareShift = 32 + 3;

/// The first solid pixel of a line at one u, in the map's coordinates, by whole numbers alone. The
/// line lies in or next to pixel `middle`. A pixel is on the line when twice its cross product with
/// the line is less than `reach`.
HWY_NOINLINE Point findSolidNearCorner(const Bitmap& bits, Point from, Point to, Corners corners,
                                       bool steep, Point middle) {
    const auto toMapPoint = [steep](Point p) { return steep ? Point{p.y, p.x} : p; };
    const std::int64_t length = std::abs(to.x - from.x), rise = std::abs(to.y - from.y);
    const std::int64_t reach = length + rise + (corners == Corners::Closed ? 1 : 0);
    const Point forward{to.x < from.x ? -1 : 1, 0}, sideways{0, to.y < from.y ? -1 : 1};
    for (const Point pixel : {middle - sideways, middle, middle + sideways}) {
        const std::int64_t risen = (pixel.y - from.y) * sideways.y;
        const std::int64_t cross = 2 * (risen * length - std::abs(pixel.x - from.x) * rise);
        if (risen < 0 || risen > rise || std::abs(cross) >= reach || !bits.get(toMapPoint(pixel)))
            continue;
        // Of the two pixels beside a corner, the one a step along x comes first, even if it belongs
        // to the next u.
        const Point partner = pixel + forward - sideways;
        return !steep && cross == length + rise && bits.get(partner) ? partner : toMapPoint(pixel);
    }
    return noHit;
}

/// A line whose longer axis is y if `Steep`, and which runs toward lower u if `Backward`. Its
/// points are (u, v).
template <bool Steep, bool Backward>
class Ray {
public:
    Ray(const SightLayout& map, Point from, Point to, Corners corners)
        : map_(map), from_(from), to_(to), corners_(corners), low_(Backward ? to.x : from.x),
          high_(Backward ? from.x : to.x) {}

    HWY_INLINE Point cast() {
        const double slope = static_cast<double>(to_.y - from_.y) * fixedOne / (to_.x - from_.x);
        const double intercept = (from_.y + 0.5) * fixedOne - (from_.x + 0.5) * slope;
        const Box map = Steep ? Box{0, 0, map_.bits.height(), map_.bits.width()} : map_.bits.box();
        if (!(map.contains(from_) && map.contains(to_)) &&
            !clip(map, intercept / fixedOne, slope / fixedOne))
            return noHit;
        setLineEquation(intercept, slope);

        const int lastBlock = (Backward ? low_ : high_) >> 6;
        for (int block = (Backward ? high_ : low_) >> 6;; block += forward) {
            const std::uint64_t touchedTiles = skipClearBlocks(block, lastBlock);
            for (unsigned tiles = candidateSteps<3>(touchedTiles, block); tiles != 0;) {
                const int tile = 8 * block + popNextStep(tiles);
                const std::uint64_t pixels = touchedPixels(tile);
                for (unsigned left = candidateSteps<0>(pixels, tile); left != 0;) {
                    const int u = 8 * tile + popNextStep(left);
                    if (const Point hit = findSolidAt(pixels, u); hit.x >= 0)
                        return hit;
                }
            }
            if (block == lastBlock)
                return noHit;
        }
    }

private:
    static constexpr int forward = Backward ? -1 : 1;

    /// Narrows u to where the line may be within the map, with a pixel to spare for rounding.
    bool clip(const Box& map, double intercept, double slope) {
        double low = std::max(low_, 0), high = std::min(high_, map.width - 1);
        if (from_.y != to_.y) {
            const double top = (-1 - intercept) / slope,
                         bottom = (map.height + 1 - intercept) / slope;
            low = std::max(low, std::min(top, bottom) - 1);
            high = std::min(high, std::max(top, bottom) + 1);
        } else if (from_.y < 0 || from_.y >= map.height) {
            return false;
        }
        if (low > high || map.empty())
            return false;
        low_ = static_cast<int>(low);
        high_ = static_cast<int>(high);
        return true;
    }

    void setLineEquation(double intercept, double slope) {
        intercept_ = static_cast<std::int64_t>(intercept);
        slope_ = static_cast<std::int64_t>(slope);
        footprints_ = &footprints<Steep>[std::min<std::int64_t>(
            (slope_ + fixedOne) >> (32 - slopeBits), slopeClasses - 1)];
        // Next to a diagonal, the highest step over a tile can graze a third one, which no
        // footprint covers.
        if (std::abs(slope_) >= fixedOne - margin) [[unlikely]]
            forcedSteps_ = slope_ < 0 ? 1 : 128;
    }

    static int popNextStep(unsigned& stepBits) {
        const int step = Backward ? 31 - std::countl_zero(stepBits) : std::countr_zero(stepBits);
        stepBits ^= 1U << step;
        return step;
    }

    /// The line's lowest v, less the margin, over square `u` of a grid whose cells are 2^CellLog
    /// pixels.
    template <int CellLog>
    std::int64_t findLowestV(int u) const {
        // min(slope_, 0), without a branch.
        const std::int64_t descent = slope_ & (slope_ >> 63);
        return (intercept_ >> CellLog) - margin + 8 * descent + u * (8 * slope_);
    }

    /// The cells of two squares that the line may touch. One step spans less than a square, so they
    /// share a word.
    std::uint64_t touchedCells(std::int64_t lowest, std::uint64_t square,
                               std::uint64_t next) const {
        const Footprint& footprint =
            (*footprints_)[(lowest >> (32 - levelBits)) & (levelClasses - 1)];
        return (square & footprint[0]) | (next & footprint[1]);
    }

    std::ptrdiff_t blockAt(std::ptrdiff_t u, std::ptrdiff_t v) const {
        return Steep ? map_.blockIndex(v, u) : map_.blockIndex(u, v);
    }

    /// Moves `block` on to the first in which the line may touch a tile, or to `last`, and gives
    /// those tiles.
    std::uint64_t skipClearBlocks(int& block, int last) const {
        const std::ptrdiff_t pitch = map_.blockIndex(0, 1) - map_.blockIndex(0, 0);
        const std::ptrdiff_t along = forward * (Steep ? pitch : 1), across = Steep ? 1 : pitch;
        const std::uint64_t* line = &map_.blocks[blockAt(block, 0)];
        const int stop = forcedSteps_ != 0 ? block : last;
        for (std::int64_t lowest = findLowestV<3>(block);;
             lowest += forward * 8 * slope_, line += along, block += forward) {
            const std::uint64_t* square = line + (lowest >> squareShift) * across;
            if (const std::uint64_t tiles = touchedCells(lowest, square[0], square[across]);
                tiles != 0 || block == stop)
                return tiles;
        }
    }

    std::uint64_t tileAt(int u, std::int64_t v) const {
        const std::ptrdiff_t block = blockAt(u >> 3, v >> 3);
        const std::int64_t bit = Steep ? (u & 7) * 8 + (v & 7) : (v & 7) * 8 + (u & 7);
        const std::uint64_t upToTile = map_.blocks[block] << (63 - bit);
        // A blank tile is not stored: its neighbour is read and masked away, which is cheaper than
        // a branch.
        const std::uint64_t storedMask = 0 - (upToTile >> 63);
        return map_.tiles[map_.tilesBefore[block] + std::popcount(upToTile)] & storedMask;
    }

    std::uint64_t touchedPixels(int tile) const {
        const std::int64_t lowest = findLowestV<0>(tile), v = lowest >> squareShift;
        return touchedCells(lowest, tileAt(tile, v), tileAt(tile, v + 1));
    }

    /// One bit for each of the eight steps over tile column `u` that is on the segment and may meet
    /// a set cell.
    template <int CellLog>
    unsigned candidateSteps(std::uint64_t hits, int u) const {
        if ((hits | forcedSteps_) == 0)
            return 0;
        if constexpr (Steep) {
            hits = occupiedBytes(hits);
        } else {
            hits |= hits >> 32;
            hits |= hits >> 16;
            hits |= hits >> 8;
        }
        const int first = std::max((low_ >> CellLog) - 8 * u, 0),
                  last = std::min((high_ >> CellLog) - 8 * u, 7);
        return (hits | forcedSteps_) & (0xFFU << first) & (0xFFU >> (7 - last));
    }

    /// The first solid pixel of the line at `u`, in the map's coordinates.
    Point findSolidAt(std::uint64_t tilePixels, int u) const {
        const std::int64_t entry = intercept_ + (u + (Backward ? 1 : 0)) * slope_,
                           exit = entry + forward * slope_;
        const auto nearCorner = [](std::int64_t v) {
            return static_cast<std::uint32_t>(v + margin) < 2 * margin;
        };
        if (nearCorner(entry) || nearCorner(exit)) [[unlikely]]
            return findSolidNearCorner(map_.bits, from_, to_, corners_, Steep,
                                       {u, static_cast<int>((entry + exit) >> 33)});
        const std::uint64_t pixels = tilePixels >> ((u & 7) * (Steep ? 8 : 1));
        const auto solid = [pixels](int v) {
            return static_cast<int>(pixels >> ((v & 7) * (Steep ? 1 : 8))) & 1;
        };
        const int first = static_cast<int>(entry >> 32), second = static_cast<int>(exit >> 32);
        if ((solid(first) | solid(second)) == 0)
            return noHit;
        // `first` if it is solid and otherwise `second`, without a branch.
        const int v = second + (first - second) * solid(first);
        return Steep ? Point{v, u} : Point{u, v};
    }

    const SightLayout& map_;
    Point from_;
    Point to_;
    Corners corners_;
    /// The values of u that are left to test.
    int low_;
    int high_;
    /// v = level_ + u * slope_, in fixed point and from the corner of the map.
    std::int64_t intercept_ = 0;
    std::int64_t slope_ = 0;
    const FootprintRow* footprints_ = nullptr;
    /// Steps that are always tested, because no footprint covers them.
    unsigned forcedSteps_ = 0;
};

Point castRay(const SightLayout& map, Point from, Point to, Corners corners) {
    if (from == to)
        return map.bits.get(from) ? from : noHit;
    if (std::abs(to.x - from.x) >= std::abs(to.y - from.y))
        return to.x < from.x ? Ray<false, true>(map, from, to, corners).cast()
                             : Ray<false, false>(map, from, to, corners).cast();
    const Point start{from.y, from.x}, end{to.y, to.x};
    return to.y < from.y ? Ray<true, true>(map, start, end, corners).cast()
                         : Ray<true, false>(map, start, end, corners).cast();
}

RayKernel chooseRayKernel() {
    return castRay;
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope::detail {

HWY_EXPORT(chooseRayKernel);

RayKernel bestRayKernel() {
    return HWY_DYNAMIC_DISPATCH(chooseRayKernel)();
}

} // namespace hitscope::detail
#endif
