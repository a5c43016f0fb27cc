#pragma once

#include <hitscope/pixel/bitmap.h>

#include <array>
#include <optional>

namespace hitscope {

enum class Direction { Right, Left, Up, Down };
inline constexpr std::array<Direction, 4> allDirections{Direction::Right, Direction::Left,
                                                        Direction::Up, Direction::Down};

constexpr Point toStep(Direction direction) {
    constexpr std::array<Point, 4> steps{{{1, 0}, {-1, 0}, {0, -1}, {0, 1}}};
    return steps[static_cast<std::size_t>(direction)];
}

/// Pixels of one row. `to` is one past the last.
struct Run {
    int from = 0;
    int to = 0;

    bool contains(int x) const { return x >= from && x < to; }
    int nearestTo(int x) const { return std::clamp(x, from, to - 1); }

    friend bool operator==(Run, Run) = default;
};

/// Whole-pixel positions, and the moves of one pixel between them.
struct MoveGrid {
    Bitmap free{};
    /// By direction: the free positions from which that move is stopped, even if it would end on a
    /// free one. A bitmap has no size when there are none.
    std::array<Bitmap, 4> stops{};

    const Bitmap& stopsToward(Direction direction) const {
        return stops[static_cast<std::size_t>(direction)];
    }
    bool canMove(Point from, Direction direction) const {
        return free.get(from + toStep(direction)) && !stopsToward(direction).get(from);
    }
    /// The positions that up to `distance` moves along row `y` reach from a run of free ones.
    Run growRun(int y, Run run, int distance) const;
    /// The 64 positions from `start` rightward from which a move up or down is possible.
    std::uint64_t findVerticalMoves(Point start, Direction direction) const {
        return free.word(start + toStep(direction)) & ~stopsToward(direction).word(start);
    }
};

/// Every position that moves reach from the seeds. The fill works on 64 positions at a time.
Bitmap floodFill(const MoveGrid& grid, const std::vector<Point>& seeds);

/// The first x in [from, to) whose pixel equals `value`, or else `to`.
int findInRow(const Bitmap& bits, int y, int from, int to, bool value);
/// The last such x, or else `from` - 1.
int findLastInRow(const Bitmap& bits, int y, int from, int to, bool value);
/// The set pixel that is nearest to a place, which may lie outside the bitmap. Pixels are the
/// points of their whole coordinates here.
std::optional<Point> findNearestSetPixel(const Bitmap& bits, double x, double y);

} // namespace hitscope
