// Light leaves the eye as beams: ranges of slopes, in x per row. Row by row, a beam is checked for obstacles and lit a
// word at a time, and only an obstacle costs a division. No work is done in shadow.
//
// Slopes are in fixed point, fine enough to keep the slopes of any two pixel corners apart. Each is nudged to the side
// that the corner rule asks for, so no comparison is ever a tie.
#include <hitscope/pixel/sight.h>

#include <hitscope/pixel/detail/words.h>

#include <bit>

namespace hitscope {
namespace {

struct Beam {
    std::int64_t left = 0;
    std::int64_t right = 0;
};

/// The first pixel from `x` to `last` that is solid, or else clear; `last + 1` if there is none.
template <bool Solid>
int findInRow(const std::uint64_t* row, int x, int last) {
    if (x > last)
        return last + 1;
    int index = x >> 6;
    std::uint64_t bits = (Solid ? row[index] : ~row[index]) & detail::bitsFrom(x);
    while (bits == 0 && index < last >> 6)
        bits = Solid ? row[++index] : ~row[++index];
    return std::min(64 * index + std::countr_zero(bits), last + 1);
}

class Lamp {
public:
    Lamp(const Bitmap& obstacles, Point eye, Corners corners, Bitmap& seen)
        : obstacles_(obstacles), seen_(seen), eye_(eye), lastX_(obstacles.width() - 1),
          fraction_(60 - static_cast<int>(std::bit_width(static_cast<unsigned>(obstacles.width())))),
          nudge_(corners == Corners::Closed ? 2 : -2) {}

    void shine() {
        int left = eye_.x;
        while (left > 0 && !obstacles_.get({left - 1, eye_.y}))
            --left;
        const int right = findInRow<true>(obstacles_.row(eye_.y).data(), eye_.x, lastX_) - 1;
        detail::setRun(seen_.row(eye_.y).data(), left, right);
        for (const int direction : {-1, 1}) {
            beams_.assign(1, {shadowEnd(left - 1, 0), shadowStart(right + 1, 0)});
            for (int y = eye_.y + direction; y >= 0 && y < seen_.height() && !beams_.empty(); y += direction)
                crossRow(y, (y - eye_.y) * direction);
        }
    }

private:
    /// The slope of the left edge of column `x`, at the near or far side of a row.
    std::int64_t cornerSlope(int x, int distance, bool farSide) const {
        return (std::int64_t{2 * (x - eye_.x) - 1} << fraction_) / (2 * distance + (farSide ? 1 : -1));
    }
    /// The last lit slope before the shadow of pixel `x`, and the first after it.
    std::int64_t shadowStart(int x, int distance) const { return cornerSlope(x, distance, x > eye_.x) - nudge_; }
    std::int64_t shadowEnd(int x, int distance) const { return cornerSlope(x + 1, distance, x < eye_.x) + nudge_; }

    /// The first and last pixel centres within a beam.
    int firstCentre(std::int64_t slope, int distance) const {
        return eye_.x - static_cast<int>((-slope * distance) >> fraction_);
    }
    int lastCentre(std::int64_t slope, int distance) const {
        return eye_.x + static_cast<int>((slope * distance) >> fraction_);
    }

    void crossRow(int y, int distance) {
        const std::uint64_t* solid = obstacles_.row(y).data();
        std::uint64_t* lit = seen_.row(y).data();
        const std::int64_t half = std::int64_t{1} << (fraction_ - 1);
        next_.clear();
        for (const Beam& beam : beams_) {
            // The pixels that the beam touches anywhere in the height of this row.
            const int first =
                eye_.x + static_cast<int>((beam.left * distance - std::abs(beam.left) / 2 + half) >> fraction_);
            const int last =
                eye_.x + static_cast<int>((beam.right * distance + std::abs(beam.right) / 2 + half) >> fraction_);
            if (first >= 0 && last <= lastX_ && findInRow<true>(solid, first, last) > last) {
                light(lit, firstCentre(beam.left, distance), lastCentre(beam.right, distance));
                next_.push_back(beam);
            } else {
                split(beam, first, last, solid, lit, distance);
            }
        }
        beams_.swap(next_);
    }

    static void light(std::uint64_t* row, int first, int last) {
        if (first <= last)
            detail::setRun(row, first, last);
    }

    /// Lets a beam through each gap in a row. All is solid beside the map.
    void split(const Beam& beam, int first, int last, const std::uint64_t* solid, std::uint64_t* lit, int distance) {
        const int end = std::min(last, lastX_);
        for (int from = findInRow<false>(solid, std::max(first, 0), end); from <= end;) {
            const int wall = findInRow<true>(solid, from, end);
            const Beam through{from > first ? std::max(beam.left, shadowEnd(from - 1, distance)) : beam.left,
                               wall <= last ? std::min(beam.right, shadowStart(wall, distance)) : beam.right};
            // A line ends at a centre, so a pixel further out in the same row casts no shadow on it.
            const std::int64_t left = from > eye_.x ? through.left : beam.left;
            const std::int64_t right = wall <= eye_.x ? through.right : beam.right;
            light(lit, std::max(from, firstCentre(left, distance)), std::min(wall - 1, lastCentre(right, distance)));
            if (through.left <= through.right)
                next_.push_back(through);
            from = findInRow<false>(solid, wall, end);
        }
    }

    const Bitmap& obstacles_;
    Bitmap& seen_;
    Point eye_;
    int lastX_;
    int fraction_;
    int nudge_;
    std::vector<Beam> beams_;
    std::vector<Beam> next_;
};

} // namespace

Bitmap visibility(const Bitmap& obstacles, Point eye, Corners corners) {
    Bitmap seen(obstacles.width(), obstacles.height());
    if (obstacles.box().contains(eye) && !obstacles.get(eye))
        Lamp(obstacles, eye, corners, seen).shine();
    return seen;
}

} // namespace hitscope
