// A line is not walked pixel by pixel. A table gives the cells that it may touch as it crosses a tile of 8 x 8, so one
// AND tests eight steps. On the coarse grid that is 64 pixels; the same table then serves the few tiles that are left.
// The table errs on the safe side, and whole numbers alone decide whether a suspect pixel is really on the line.
//
// `u` runs along the line's longer axis and `v` across it.
#include <hitscope/pixel/sight.h>

#include <hitscope/pixel/detail/words.h>

#include <bit>
#include <cstdlib>

namespace hitscope {
namespace {

using detail::TileGrid;

TileGrid tilesOf(const Bitmap& bits) {
    TileGrid grid{(bits.width() + 63) / 64 * 8, (bits.height() + 7) / 8, {}};
    const std::size_t pitch = grid.columns + 2;
    grid.tiles.resize(pitch * (grid.rows + 2));
    for (int row = 0; row < grid.rows; ++row)
        for (int column = 0; column < grid.columns; column += 8) {
            detail::ByteSquare square{};
            for (int i = 0; i < 8; ++i)
                square[i] = 8 * row + i < bits.height() ? bits.row(8 * row + i)[column / 8] : 0;
            detail::transposeBytes(square);
            std::ranges::copy(square, &grid.tiles[(row + 1) * pitch + column + 1]);
        }
    return grid;
}

Bitmap occupiedTiles(const TileGrid& grid) {
    Bitmap occupied(grid.columns, grid.rows);
    for (int row = 0; row < grid.rows; ++row) {
        const std::uint64_t* tiles = &grid.tiles[(row + 1) * static_cast<std::size_t>(grid.columns + 2) + 1];
        for (int column = 0; column < grid.columns; column += 8) {
            std::uint64_t bits = 0;
            for (int i = 0; i < 8; ++i)
                bits |= std::uint64_t{tiles[column + i] != 0} << i;
            occupied.row(row)[column >> 6] |= bits << (column & 63);
        }
    }
    return occupied;
}

/// The cells that a line may touch in the tile that holds its lowest v, and in the next.
using Footprint = std::array<std::uint64_t, 2>;

// Slopes from -1 to 1 are told apart to 1/32, and the lowest v to a quarter of a cell.
constexpr int slopeBits = 5, levelBits = 2;
constexpr int slopeClasses = 2 << slopeBits, levelClasses = 8 << levelBits;
using FootprintRow = std::array<Footprint, levelClasses>;

/// Fixed point has 32 bits of fraction. The margin is more than its error over the longest map.
constexpr std::int64_t fixedOne = std::int64_t{1} << 32, margin = fixedOne >> 9;

constexpr FootprintRow footprintsOf(bool steep, int slopeClass) {
    constexpr std::int64_t slopeStep = fixedOne >> slopeBits, levelStep = fixedOne >> levelBits;
    const bool falls = slopeClass < slopeClasses / 2;
    const int rise = falls ? slopeClasses / 2 - 1 - slopeClass : slopeClass - slopeClasses / 2;
    FootprintRow row{};
    for (int level = 0; level < levelClasses; ++level)
        for (int step = 0; step < 8; ++step) {
            const std::int64_t low = level * levelStep + step * rise * slopeStep;
            const std::int64_t high = (level + 1) * levelStep + (step + 1) * (rise + 1) * slopeStep + 2 * margin;
            const int u = falls ? 7 - step : step;
            for (std::int64_t v = low >> 32; v <= high >> 32 && v < 16; ++v)
                row[level][v >> 3] |= std::uint64_t{1} << (steep ? u * 8 + (v & 7) : (v & 7) * 8 + u);
        }
    return row;
}

template <bool Steep>
constexpr std::array<FootprintRow, slopeClasses> makeFootprints() {
    std::array<FootprintRow, slopeClasses> rows{};
    for (int slopeClass = 0; slopeClass < slopeClasses; ++slopeClass)
        rows[slopeClass] = footprintsOf(Steep, slopeClass);
    return rows;
}

template <bool Steep>
constexpr auto footprints = makeFootprints<Steep>();

constexpr Point noHit{-1, -1};

/// A line whose longer axis is y if `Steep`, and which runs toward lower u if `Backward`. Its points are (u, v).
template <bool Steep, bool Backward>
class Ray {
public:
    Ray(Point from, Point to, Corners corners)
        : from_(from), to_(to), length_(std::abs(to.x - from.x)), rise_(std::abs(to.y - from.y)),
          sideways_(to.y < from.y ? -1 : 1), reach_(length_ + rise_ + (corners == Corners::Closed ? 1 : 0)) {}

    Point cast(const Box& map, const TileGrid& fine, const TileGrid& coarse) {
        const double slope = static_cast<double>(to_.y - from_.y) / (to_.x - from_.x);
        const double level = from_.y + 0.5 - (from_.x + 0.5) * slope;
        low_ = std::min(from_.x, to_.x);
        high_ = std::max(from_.x, to_.x);
        const Box turned = Steep ? Box{0, 0, map.height, map.width} : map;
        if (!(turned.contains(from_) && turned.contains(to_)) && !clip(turned, level, slope))
            return noHit;
        aim(level, slope);

        for (int block = (Backward ? high_ : low_) >> 6;; block += Backward ? -1 : 1) {
            for (unsigned tiles = suspects<3>(coarse, block); tiles != 0;) {
                const int tile = 8 * block + takeNext(tiles);
                for (unsigned steps = suspects<0>(fine, tile); steps != 0;)
                    if (const Point hit = solidAt(fine, 8 * tile + takeNext(steps)); hit.x >= 0)
                        return hit;
            }
            if (block == (Backward ? low_ : high_) >> 6)
                return noHit;
        }
    }

private:
    /// Narrows u to where the line may be within the map, with a pixel to spare for rounding.
    bool clip(const Box& map, double level, double slope) {
        double low = std::max(low_, 0), high = std::min(high_, map.width - 1);
        if (rise_ != 0) {
            const double top = (-1 - level) / slope, bottom = (map.height + 1 - level) / slope;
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

    void aim(double level, double slope) {
        level_ = static_cast<std::int64_t>(level * fixedOne);
        slope_ = static_cast<std::int64_t>(slope * fixedOne);
        const int rise = std::min(static_cast<int>(std::abs(slope_) >> (32 - slopeBits)), slopeClasses / 2 - 1);
        footprints_ = &footprints<Steep>[slope_ < 0 ? slopeClasses / 2 - 1 - rise : slopeClasses / 2 + rise];
        // Next to a diagonal, the highest step over a tile can graze a third one, which no footprint covers.
        alwaysSuspect_ = std::abs(slope_) < fixedOne - margin ? 0 : slope_ < 0 ? 1 : 128;
    }

    static int takeNext(unsigned& steps) {
        const int step = Backward ? 31 - std::countl_zero(steps) : std::countr_zero(steps);
        steps ^= 1U << step;
        return step;
    }

    static std::ptrdiff_t tileIndex(const TileGrid& grid, std::ptrdiff_t u, std::ptrdiff_t v) {
        return ((Steep ? u : v) + 1) * (grid.columns + 2) + (Steep ? v : u) + 1;
    }

    /// One bit for each of the eight steps over column `u` of a grid whose cells are 2^CellLog pixels.
    template <int CellLog>
    unsigned suspects(const TileGrid& grid, int u) const {
        const std::int64_t lowest = (level_ >> CellLog) - margin + (8 * u + (slope_ < 0 ? 8 : 0)) * slope_;
        const std::int64_t v = lowest >> 35;
        std::uint64_t hits = 0;
        if (v >= -1 && v < (Steep ? grid.columns : grid.rows)) [[likely]] {
            const Footprint& footprint = (*footprints_)[(lowest >> (32 - levelBits)) & (levelClasses - 1)];
            hits = (grid.tiles[tileIndex(grid, u, v)] & footprint[0]) |
                   (grid.tiles[tileIndex(grid, u, v + 1)] & footprint[1]);
        }
        if ((hits | alwaysSuspect_) == 0)
            return 0;
        if constexpr (Steep) {
            hits = detail::occupiedBytes(hits);
        } else {
            hits |= hits >> 32;
            hits |= hits >> 16;
            hits |= hits >> 8;
        }
        const int first = std::max((low_ >> CellLog) - 8 * u, 0), last = std::min((high_ >> CellLog) - 8 * u, 7);
        return (hits | alwaysSuspect_) & (0xFFU << first) & (0xFFU >> (7 - last));
    }

    /// False outside the map, by up to a tile.
    static bool solid(const TileGrid& fine, int u, int v) {
        const int bit = Steep ? (u & 7) * 8 + (v & 7) : (v & 7) * 8 + (u & 7);
        return ((fine.tiles[tileIndex(fine, u >> 3, v >> 3)] >> bit) & 1) != 0;
    }

    /// The first solid pixel of the line at `u`, in the map's own coordinates. A pixel is on the line when twice its
    /// cross product with the line is less than `reach_`.
    Point solidAt(const TileGrid& fine, int u) const {
        const std::int64_t middle = (level_ + u * slope_ + slope_ / 2) >> 32;
        if (middle < -1 || middle > 8 * (Steep ? fine.columns : fine.rows))
            return noHit;
        const std::int64_t risen = (middle - from_.y) * sideways_;
        const std::int64_t cross = 2 * (std::abs(u - from_.x) * rise_ - risen * length_);
        const int v = static_cast<int>(middle);
        const unsigned before = (cross + 2 * length_ < reach_) & (risen > 0) & solid(fine, u, v - sideways_);
        const unsigned here = solid(fine, u, v);
        const unsigned after = (2 * length_ - cross < reach_) & (risen < rise_) & solid(fine, u, v + sideways_);
        const unsigned hits = before | here << 1 | after << 2;
        if (hits == 0)
            return noHit;
        const int across = std::countr_zero(hits) - 1;
        const Point hit{u, v + across * sideways_};
        if constexpr (Steep)
            return {hit.y, hit.x};
        // Of the two pixels beside a corner, the one a step along x comes first, and it belongs to the next u.
        const Point beside{u + (Backward ? -1 : 1), hit.y - sideways_};
        const bool grazed = 2 * across * length_ - cross == length_ + rise_;
        return grazed && solid(fine, beside.x, beside.y) ? beside : hit;
    }

    Point from_;
    Point to_;
    std::int64_t length_;
    std::int64_t rise_;
    int sideways_;
    std::int64_t reach_;
    /// The values of u that are left to test.
    int low_ = 0;
    int high_ = 0;
    /// v = level_ + u * slope_, in fixed point and from the corner of the map.
    std::int64_t level_ = 0;
    std::int64_t slope_ = 0;
    const FootprintRow* footprints_ = nullptr;
    unsigned alwaysSuspect_ = 0;
};

} // namespace

SightMap::SightMap(Bitmap obstacles)
    : bits_(std::move(obstacles)), fine_(tilesOf(bits_)), coarse_(tilesOf(occupiedTiles(fine_))) {}

std::size_t SightMap::bytes() const {
    return bits_.bytes() + 2 * sizeof(TileGrid) + (fine_.tiles.size() + coarse_.tiles.size()) * sizeof(std::uint64_t);
}

Point SightMap::cast(Point from, Point to, Corners corners) const {
    if (from == to)
        return bits_.get(from) ? from : noHit;
    const auto castBy = [this](auto ray) { return ray.cast(bits_.box(), fine_, coarse_); };
    if (std::abs(to.x - from.x) >= std::abs(to.y - from.y))
        return to.x < from.x ? castBy(Ray<false, true>(from, to, corners))
                             : castBy(Ray<false, false>(from, to, corners));
    const Point start{from.y, from.x}, end{to.y, to.x};
    return to.y < from.y ? castBy(Ray<true, true>(start, end, corners)) : castBy(Ray<true, false>(start, end, corners));
}

} // namespace hitscope
