// Shadow casting. Light leaves the eye as beams: ranges of slopes, in x per row. A beam is followed
// row by row, checked and lit a word at a time with only additions, until an obstacle splits it. No
// work is done in shadow.
//
// Slopes are in fixed point, fine enough to keep the slopes of any two pixel corners apart. Each is
// nudged to the side that the corner rule asks for, so no comparison is ever a tie.
#include <hitscope/pixel/sight.h>

#include <hitscope/pixel/detail/words.h>

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitscope/pixel/visibility.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

struct Beam {
    std::int64_t left = 0;
    std::int64_t right = 0;
    /// The next row to cross, counted from the eye.
    int distance = 0;
};

/// The first pixel from `x` to `last` that is solid, or else clear; `last + 1` if there is none.
template <bool Solid>
int findInRow(const std::uint64_t* row, int x, int last) {
    if (x > last)
        return last + 1;
    int index = x >> 6;
    std::uint64_t bits = (Solid ? row[index] : ~row[index]) & bitsFrom(x);
    while (bits == 0 && index < last >> 6) {
        ++index;
        bits = Solid ? row[index] : ~row[index];
    }
    return std::min(64 * index + std::countr_zero(bits), last + 1);
}

/// If the pixels `first` to `last` are all clear, lights `from` to `to`, a range within them that
/// may be empty. Returns whether they were clear.
inline bool lightIfClear(const std::uint64_t* solid, std::uint64_t* lit, int first, int last,
                         int from, int to) {
    const int index = first >> 6, shift = first & 63;
    if (last - first >= 63) {
        if (findInRow<true>(solid, first, last) <= last)
            return false;
        if (from <= to)
            setRun(lit, from, to);
        return true;
    }
    // Among many obstacles most beams are narrow. They take no branch on whether they straddle two
    // words.
    const int lastIndex = last >> 6;
    if (joinWords(solid[index], solid[lastIndex], shift) << (63 - (last - first)) != 0)
        return false;
    const std::uint64_t run =
        (std::uint64_t{1} << (to + 1 - first)) - (std::uint64_t{1} << (from - first));
    lit[index] |= run << shift;
    lit[lastIndex] |= run >> 1 >> (63 - shift);
    return true;
}

class ShadowCaster {
public:
    ShadowCaster(const Bitmap& obstacles, Point eye, Corners corners, Bitmap& seen)
        : obstacles_(obstacles), seen_(seen), eye_(eye), lastX_(obstacles.width() - 1),
          fractionBits_(60 -
                        static_cast<int>(std::bit_width(static_cast<unsigned>(obstacles.width())))),
          cornerBias_(corners == Corners::Closed ? 2 : -2) {}

    void castVisibility() {
        int left = eye_.x;
        for (int clear = 64; clear == 64 && left > 0; left = std::max(left - clear, 0))
            clear = std::countl_zero(obstacles_.word({left - 64, eye_.y}));
        const int right = findInRow<true>(obstacles_.row(eye_.y).data(), eye_.x, lastX_) - 1;
        setRun(seen_.row(eye_.y).data(), left, right);
        for (const int direction : {-1, 1}) {
            beams_.push_back({shadowEnd(left - 1, 0), shadowStart(right + 1, 0), 1});
            while (!beams_.empty()) {
                const Beam beam = beams_.back();
                beams_.pop_back();
                traceBeam(beam, direction);
            }
        }
    }

private:
    /// The slope of the left edge of column `x`, at the near or far side of a row.
    std::int64_t cornerSlope(int x, int distance, bool farSide) const {
        return (std::int64_t{2 * (x - eye_.x) - 1} << fractionBits_) /
               (2 * distance + (farSide ? 1 : -1));
    }
    /// The last lit slope before the shadow of pixel `x`, and the first after it.
    std::int64_t shadowStart(int x, int distance) const {
        return cornerSlope(x, distance, x > eye_.x) - cornerBias_;
    }
    std::int64_t shadowEnd(int x, int distance) const {
        return cornerSlope(x + 1, distance, x < eye_.x) + cornerBias_;
    }

    /// The first and last pixel centres within a beam.
    int firstCentre(std::int64_t slope, int distance) const {
        return eye_.x - static_cast<int>((-slope * distance) >> fractionBits_);
    }
    int lastCentre(std::int64_t slope, int distance) const {
        return eye_.x + static_cast<int>((slope * distance) >> fractionBits_);
    }

    void traceBeam(const Beam& beam, int direction) {
        const int farthest = direction < 0 ? eye_.y : seen_.height() - 1 - eye_.y;
        const int fractionBits = fractionBits_, lastX = lastX_;
        const auto pixel = [fractionBits](std::int64_t x)
                               HWY_ATTR { return static_cast<int>(x >> fractionBits); };
        const std::int64_t one = std::int64_t{1} << fractionBits;
        // How much further the beam reaches at the top or bottom of a row than at its middle, plus
        // half a pixel.
        const std::int64_t leftReach = (one - std::abs(beam.left)) >> 1,
                           rightReach = (one + std::abs(beam.right)) >> 1;
        std::int64_t left = eye_.x * one + beam.left * beam.distance,
                     right = eye_.x * one + beam.right * beam.distance;
        const std::uint64_t* const solid = obstacles_.row(0).data();
        std::uint64_t* const lit = seen_.row(0).data();
        const std::ptrdiff_t pitch = std::ssize(seen_.row(0));
        std::ptrdiff_t row = (eye_.y + direction * beam.distance) * pitch;
        for (int distance = beam.distance; distance <= farthest; ++distance) {
            const int first = pixel(left + leftReach), last = pixel(right + rightReach);
            if (first < 0 || last > lastX ||
                !lightIfClear(solid + row, lit + row, first, last, pixel(left - 1) + 1,
                              pixel(right))) {
                splitBeam({beam.left, beam.right, distance}, first, last, solid + row, lit + row);
                return;
            }
            left += beam.left;
            right += beam.right;
            row += direction * pitch;
        }
    }

    static void lightRun(std::uint64_t* row, int first, int last) {
        if (first <= last)
            setRun(row, first, last);
    }

    /// Starts a new beam through each gap in a row. Pixels left and right of the map count as
    /// solid.
    void splitBeam(const Beam& beam, int first, int last, const std::uint64_t* solid,
                   std::uint64_t* lit) {
        const int distance = beam.distance;
        const int end = std::min(last, lastX_);
        for (int from = findInRow<false>(solid, std::max(first, 0), end); from <= end;) {
            const int wall = findInRow<true>(solid, from, end);
            const Beam through{
                from > first ? std::max(beam.left, shadowEnd(from - 1, distance)) : beam.left,
                wall <= last ? std::min(beam.right, shadowStart(wall, distance)) : beam.right,
                distance + 1};
            // A line ends at a centre, so a pixel further out in the same row casts no shadow on
            // it.
            const std::int64_t left = from > eye_.x ? through.left : beam.left;
            const std::int64_t right = wall <= eye_.x ? through.right : beam.right;
            lightRun(lit, std::max(from, firstCentre(left, distance)),
                     std::min(wall - 1, lastCentre(right, distance)));
            if (through.left <= through.right)
                beams_.push_back(through);
            from = findInRow<false>(solid, wall, end);
        }
    }

    const Bitmap& obstacles_;
    Bitmap& seen_;
    Point eye_;
    int lastX_;
    int fractionBits_;
    int cornerBias_;
    std::vector<Beam> beams_;
};

void visibilityKernel(const Bitmap& obstacles, Point eye, Corners corners, Bitmap& seen) {
    ShadowCaster(obstacles, eye, corners, seen).castVisibility();
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope {
namespace detail {

HWY_EXPORT(visibilityKernel);

static void castVisibility(const Bitmap& obstacles, Point eye, Corners corners, Bitmap& seen) {
    HWY_DYNAMIC_DISPATCH(visibilityKernel)(obstacles, eye, corners, seen);
}

} // namespace detail

Bitmap visibility(const Bitmap& obstacles, Point eye, Corners corners) {
    Bitmap seen(obstacles.width(), obstacles.height());
    if (obstacles.box().contains(eye) && !obstacles.get(eye))
        detail::castVisibility(obstacles, eye, corners, seen);
    return seen;
}

} // namespace hitscope
#endif
