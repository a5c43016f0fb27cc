#include <hitscope/geometry/move_grid.h>

#include <bit>
#include <cmath>
#include <utility>

namespace hitscope {
namespace {

using Word = std::uint64_t;

/// A Kogge-Stone occluded fill: spreads the seeds to higher and to lower bits. A bit of `fromLeft`
/// or `fromRight` says that its position can be entered from that side.
Word spreadInWord(Word seeds, Word fromLeft, Word fromRight) {
    Word rightward = seeds;
    Word leftward = seeds;
    for (int shift = 1; shift < 64; shift *= 2) {
        rightward |= fromLeft & (rightward << shift);
        leftward |= fromRight & (leftward >> shift);
        fromLeft &= fromLeft << shift;
        fromRight &= fromRight >> shift;
    }
    return rightward | leftward;
}

/// Sweeps down and up over the words that have a reached neighbour, until there are none.
template <bool hasStops>
class WordFill {
public:
    explicit WordFill(const MoveGrid& grid)
        : grid_(grid), reached_(grid.free.width(), grid.free.height()),
          columns_((grid.free.width() + 63) / 64), blankRow_(columns_),
          pendingWords_(columns_, grid.free.height()), pendingRows_(grid.free.height(), 1) {}

    Bitmap run(const std::vector<Point>& seeds) {
        for (const Point seed : seeds)
            if (grid_.free.get(seed)) {
                const int column = seed.x / 64;
                const Word open = grid_.free.row(seed.y)[column];
                reached_.row(seed.y)[column] |=
                    spread(Word{1} << (seed.x % 64), open, column, seed.y);
                pendingWords_.fill({column - 1, seed.y - 1, 3, 3});
                pendingRows_.fill({seed.y - 1, 0, 3, 1});
            }
        const int height = reached_.height();
        const auto findRowFrom = [&](int y) { return findInRow(pendingRows_, 0, y, height, true); };
        const auto findRowBefore = [&](int y) {
            return findLastInRow(pendingRows_, 0, 0, y, true);
        };
        while (findRowFrom(0) < height) {
            for (int y = findRowFrom(0); y < height; y = findRowFrom(y))
                fillRow(y);
            for (int y = findRowBefore(height); y >= 0; y = findRowBefore(y + 1))
                fillRow(y);
        }
        return std::move(reached_);
    }

private:
    Word stopped(Direction direction, int column, int y) const {
        if constexpr (hasStops)
            return grid_.stopsToward(direction).word({column * 64, y});
        return 0;
    }

    Word spread(Word seeds, Word open, int column, int y) const {
        return spreadInWord(seeds, open & ~(stopped(Direction::Right, column, y) << 1),
                            open & ~(stopped(Direction::Left, column, y) >> 1));
    }

    const Word* readRow(const Bitmap& bits, int y) const {
        return y >= 0 && y < bits.height() ? bits.row(y).data() : blankRow_.data();
    }

    /// `words` has a bit for each of the 64 words of a group.
    void addPending(int group, int y, Word words) {
        if (words == 0)
            return;
        pendingWords_.row(y)[group] |= words;
        pendingRows_.row(0)[y / 64] |= Word{1} << (y % 64);
    }

    void fillRow(int y) {
        pendingRows_.row(0)[y / 64] &= ~(Word{1} << (y % 64));
        for (int group = 0; group * 64 < columns_; ++group)
            fillGroup(group, y);
    }

    void fillGroup(int group, int y) {
        const Word* const free = grid_.free.row(y).data();
        const Word* const freeAbove = readRow(grid_.free, y - 1);
        const Word* const freeBelow = readRow(grid_.free, y + 1);
        Word* const reached = reached_.row(y).data();
        const Word* const above = readRow(reached_, y - 1);
        const Word* const below = readRow(reached_, y + 1);
        const int last = columns_ - 1;
        Word pendingAbove = 0;
        Word pendingBelow = 0;
        Word pending = std::exchange(pendingWords_.row(y)[group], 0);
        const auto addNeighbour = [&](int column) {
            const Word bit = Word{1} << (column % 64);
            if (column / 64 == group)
                pending |= bit;
            else
                addPending(column / 64, y, bit);
        };
        while (pending != 0) {
            const int index = std::countr_zero(pending);
            const int column = group * 64 + index;
            pending &= pending - 1;
            const Word open = free[column] & ~reached[column];
            Word filled = open & ((above[column] & ~stopped(Direction::Down, column, y - 1)) |
                                  (below[column] & ~stopped(Direction::Up, column, y + 1)));
            if (filled != open) {
                if (column > 0)
                    filled |=
                        open &
                        (reached[column - 1] & ~stopped(Direction::Right, column - 1, y)) >> 63;
                if (column < last)
                    filled |=
                        open & (reached[column + 1] & ~stopped(Direction::Left, column + 1, y))
                                   << 63;
                if (filled == 0)
                    continue;
                filled = spread(filled, open, column, y);
            }
            reached[column] |= filled;
            pendingAbove |= Word{(filled & freeAbove[column] & ~above[column]) != 0} << index;
            pendingBelow |= Word{(filled & freeBelow[column] & ~below[column]) != 0} << index;
            if (column > 0 && (filled & (free[column - 1] & ~reached[column - 1]) >> 63) != 0)
                addNeighbour(column - 1);
            if (column < last && (filled & (free[column + 1] & ~reached[column + 1]) << 63) != 0)
                addNeighbour(column + 1);
        }
        addPending(group, y - 1, pendingAbove);
        addPending(group, y + 1, pendingBelow);
    }

    const MoveGrid& grid_;
    Bitmap reached_;
    int columns_;
    std::vector<Word> blankRow_;
    /// A bit for each word that is to be looked at, and one for each row that has any.
    Bitmap pendingWords_;
    Bitmap pendingRows_;
};

} // namespace

int findInRow(const Bitmap& bits, int y, int from, int to, bool value) {
    if (from >= to)
        return to;
    const std::span<const Word> words = bits.row(y);
    const Word flip = value ? 0 : ~Word{0};
    int column = from >> 6;
    Word word = (words[column] ^ flip) & (~Word{0} << (from & 63));
    while (word == 0) {
        ++column;
        if (column * 64 >= to)
            return to;
        word = words[column] ^ flip;
    }
    return std::min(column * 64 + std::countr_zero(word), to);
}

int findLastInRow(const Bitmap& bits, int y, int from, int to, bool value) {
    if (from >= to)
        return from - 1;
    const std::span<const Word> words = bits.row(y);
    const Word flip = value ? 0 : ~Word{0};
    int column = (to - 1) >> 6;
    Word word = (words[column] ^ flip) & (~Word{0} >> (63 - ((to - 1) & 63)));
    while (word == 0) {
        if (column * 64 <= from)
            return from - 1;
        --column;
        word = words[column] ^ flip;
    }
    return std::max(column * 64 + 63 - std::countl_zero(word), from - 1);
}

Run MoveGrid::growRun(int y, Run run, int distance) const {
    const int least = std::max(run.from - distance, 0);
    const int most = std::min(run.to + distance, free.width());
    Run grown{findLastInRow(free, y, least, run.from, false) + 1,
              findInRow(free, y, run.to, most, false)};
    if (const Bitmap& left = stopsToward(Direction::Left); left.width() > 0)
        grown.from = findLastInRow(left, y, grown.from + 1, run.from + 1, true);
    if (const Bitmap& right = stopsToward(Direction::Right); right.width() > 0)
        grown.to = findInRow(right, y, run.to - 1, grown.to - 1, true) + 1;
    return grown;
}

Bitmap floodFill(const MoveGrid& grid, const std::vector<Point>& seeds) {
    const bool hasStops =
        std::ranges::any_of(grid.stops, [](const Bitmap& bits) { return bits.width() > 0; });
    return hasStops ? WordFill<true>(grid).run(seeds) : WordFill<false>(grid).run(seeds);
}

std::optional<Point> findNearestSetPixel(const Bitmap& bits, double x, double y) {
    if (bits.box().empty())
        return std::nullopt;
    std::optional<Point> nearest;
    double least = HUGE_VAL;
    const auto split = static_cast<int>(std::clamp<double>(std::ceil(x), 0, bits.width()));
    const auto searchRow = [&](int row) {
        const auto reach = static_cast<int>(std::min<double>(std::sqrt(least) + 1, bits.width()));
        const Run part{std::max(split - reach, 0), std::min(split + reach, bits.width())};
        for (const int column : {findLastInRow(bits, row, part.from, split, true),
                                 findInRow(bits, row, split, part.to, true)}) {
            const double squared = (column - x) * (column - x) + (row - y) * (row - y);
            if (part.contains(column) && squared < least) {
                least = squared;
                nearest = {column, row};
            }
        }
    };
    const auto mayBeNearer = [&](int row) {
        return row >= 0 && row < bits.height() && (row - y) * (row - y) < least;
    };
    int above = static_cast<int>(std::clamp<double>(std::floor(y), 0, bits.height() - 1));
    for (int below = above + 1; mayBeNearer(above) || mayBeNearer(below); --above, ++below)
        for (const int row : {above, below})
            if (mayBeNearer(row))
                searchRow(row);
    return nearest;
}

} // namespace hitscope
