// Tests masks of mixed sizes by their spans and columns. A game's pairs come in no order, so
// branches on a mask's kind, a sign or the pixels are often mispredicted, and this code avoids
// them. Throughout, `at` is where the bounds of `b` lie in those of `a`.
#if defined(HITSCOPE_SPANNED_PAIRS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HITSCOPE_SPANNED_PAIRS_INL_H
#undef HITSCOPE_SPANNED_PAIRS_INL_H
#else
#define HITSCOPE_SPANNED_PAIRS_INL_H
#endif

#include <hitscope/pixel/detail/lanes-inl.h>
#include <hitscope/pixel/detail/mask_layout.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

/// max(value, 0) without a branch, which g++ would emit for std::max here.
template <class Signed>
HWY_INLINE Signed positivePart(Signed value) {
    return value & ~(value >> (8 * sizeof(Signed) - 1));
}

/// The spans of two masks, laid over each other. Neither lies further than `maxSpannedSide` from
/// the other.
class SpanWindow {
public:
    HWY_INLINE SpanWindow(const MaskLayout& a, const MaskLayout& b, Point at)
        : a_(a, {positivePart(at.x), positivePart(at.y)}),
          b_(b, Point{positivePart(at.x), positivePart(at.y)} - at),
          places_((std::uint64_t{1} << spanPitchFor(positivePart(std::min(a_.rows, b_.rows)))) -
                  1) {}

    /// True proves a contact: the longest runs overlap in one of every fourth row.
    HWY_INLINE bool runsMeet() const {
        return static_cast<std::uint32_t>(findOverlappingSpans(RunLeft)) != 0;
    }
    /// Bit n is clear if the four shared rows from 4n on certainly hold no contact.
    HWY_INLINE std::uint64_t findCandidateBands() const { return findOverlappingSpans(BandLeft); }

private:
    using Bytes = Tag<std::uint8_t>;

    /// One mask's spans from a corner on.
    struct SpanReader {
        HWY_INLINE SpanReader(const MaskLayout& own, Point corner)
            : rows(own.bounds.height - corner.y), pitch(spanPitchFor(own.bounds.height)),
              first(own.spans + toSpanIndex(corner.y, static_cast<int>(pitch))),
              skip(hn::Set(Bytes(), static_cast<std::uint8_t>(corner.x))) {}

        HWY_INLINE Vector<std::uint8_t> edges(int plane, int place) const {
            return hn::SaturatedSub(hn::LoadU(Bytes(), first + plane * pitch + place), skip);
        }

        int rows;
        std::ptrdiff_t pitch;
        const std::uint8_t* first;
        Vector<std::uint8_t> skip;
    };

    /// A bit for each place at which the spans meet, and for each that lies past those compared.
    HWY_INLINE std::uint64_t findOverlappingSpans(int leftPlane) const {
        std::uint64_t apart = 0;
        for (int place = 0; place < spansAtOnce; place += laneCount<std::uint8_t>) {
            const auto left = hn::Max(a_.edges(leftPlane, place), b_.edges(leftPlane, place));
            const auto right =
                hn::Min(a_.edges(leftPlane + 1, place), b_.edges(leftPlane + 1, place));
            apart |= laneBits(Bytes(), hn::Eq(hn::Max(left, right), left)) << place;
        }
        return places_ & ~apart;
    }

    SpanReader a_;
    SpanReader b_;
    std::uint64_t places_;
};

/// One less than the length that `a`, from 0 on, shares with `b`, from `at` on.
HWY_INLINE std::ptrdiff_t lastShared(std::ptrdiff_t a, std::ptrdiff_t b, std::ptrdiff_t at) {
    return std::min(a, at + b) - positivePart(at) - 1;
}

/// How many pieces of that size cover 0 to `last`. A signed division would cost more than a shift.
template <unsigned Size>
HWY_INLINE std::ptrdiff_t countPiecesThrough(std::ptrdiff_t last) {
    return (last >> std::countr_zero(Size)) + 1;
}

/// As much of a column's batch as the processor's widest vector holds.
using ColumnRows = hn::CappedTag<std::uint16_t, rowsAtOnce>;

/// The columns of two masks, from the top-left of the box in which their bounds overlap.
template <class Rows>
struct ColumnWindow {
    using Row = std::uint16_t;

    HWY_INLINE ColumnWindow(const MaskLayout& a, const MaskLayout& b, Point at) {
        // Only the mask that begins further left is shifted. `swapMask` is -1 if that is `b` and
        // otherwise 0, which selects and negates without a branch.
        const std::array both{&a, &b};
        const std::ptrdiff_t swapMask = at.x >> 31;
        const MaskLayout& left = *both[-swapMask];
        const MaskLayout& right = *both[1 + swapMask];
        const std::ptrdiff_t skip = (at.x ^ swapMask) - swapMask;
        const std::ptrdiff_t down = (at.y ^ swapMask) - swapMask;
        const std::ptrdiff_t topLeft = positivePart(down), topRight = topLeft - down;
        pitchLeft = columnPitchFor(left.bounds.height);
        pitchRight = columnPitchFor(right.bounds.height);
        rowsLeft = left.columns + ((skip - 1) >> 4) * pitchLeft + topLeft;
        rowsRight = right.columns + topRight;
        factor = hn::Set(Rows(), static_cast<Row>(1U << (-skip & 15)));
    }

    /// The pixels that are solid in both, from row `y` of the current column on.
    HWY_INLINE hn::Vec<Rows> intersect(std::ptrdiff_t y) const {
        const Rows d;
        return hn::And(hn::Or(hn::MulHigh(factor, hn::LoadU(d, rowsLeft + y)),
                              hn::Mul(factor, hn::LoadU(d, rowsLeft + pitchLeft + y))),
                       hn::LoadU(d, rowsRight + y));
    }

    /// The high and low halves of a product act as a shift by 1 to 16, and are cheaper than a
    /// variable shift.
    hn::Vec<Rows> factor;
    const Row* rowsLeft;
    const Row* rowsRight;
    std::ptrdiff_t pitchLeft;
    std::ptrdiff_t pitchRight;
};

/// ANDs the columns where both bounds overlap. It is one flat loop, so only one branch can be
/// mispredicted.
template <class Answer>
HWY_INLINE void intersectColumns(const MaskLayout& a, const MaskLayout& b, Point at,
                                 Answer& answer) {
    // Computed first and with few dependencies, so that a mispredicted branch is resolved early.
    const std::ptrdiff_t lastX = lastShared(a.bounds.width, b.bounds.width, at.x);
    const std::ptrdiff_t lastY = lastShared(a.bounds.height, b.bounds.height, at.y);
    if ((lastX | lastY) < 0)
        return;
    const std::ptrdiff_t batches = countPiecesThrough<rowsAtOnce>(lastY);
    std::ptrdiff_t count = countPiecesThrough<columnWidth>(lastX) * batches;
    ColumnWindow<ColumnRows> window(a, b, at);
    const std::ptrdiff_t restLeft = window.pitchLeft - batches * rowsAtOnce;
    const std::ptrdiff_t restRight = window.pitchRight - batches * rowsAtOnce;
    std::ptrdiff_t batchesLeftInColumn = batches;
    do {
        for (int y = 0; y < rowsAtOnce; y += static_cast<int>(hn::MaxLanes(ColumnRows())))
            answer.add(window.intersect(y), y);
        answer.endBatch({});
        --batchesLeftInColumn;
        // All ones after a column's last batch, to step to the next column without a branch.
        const std::ptrdiff_t columnEndMask = (batchesLeftInColumn - 1) >> 63;
        window.rowsLeft += rowsAtOnce + (restLeft & columnEndMask);
        window.rowsRight += rowsAtOnce + (restRight & columnEndMask);
        batchesLeftInColumn += batches & columnEndMask;
    } while (--count != 0);
}

/// A first contact is usually in the first few candidate rows, so wider vectors only cost loads.
constexpr int firstContactRows = laneCount<std::uint16_t>;

/// The first contact in `firstContactRows` shared rows from `top` on, measured from the shared
/// box's top-left. x is negative if there is none.
HWY_INLINE Point findFirstInRows(const MaskLayout& a, const MaskLayout& b, Point at,
                                 std::ptrdiff_t columns, int top) {
    const Tag<std::uint16_t> d;
    ColumnWindow<Tag<std::uint16_t>> window(a, b, at);
    // For each row, the bits of its first column that has a contact, and that column's number.
    auto firstBits = hn::Zero(d);
    auto firstColumn = hn::Zero(d);
    do {
        firstBits =
            hn::IfThenElse(hn::Eq(firstBits, hn::Zero(d)), window.intersect(top), firstBits);
        // A true lane is -1, so this counts the blank columns.
        firstColumn = hn::Sub(firstColumn, hn::VecFromMask(d, hn::Eq(firstBits, hn::Zero(d))));
        window.rowsLeft += window.pitchLeft;
        window.rowsRight += window.pitchRight;
    } while (--columns != 0);
    const int row = std::countr_one(laneBits(d, hn::Eq(firstBits, hn::Zero(d))));
    if (row == firstContactRows)
        return {-1, -1};
    HWY_ALIGN std::uint16_t bits[firstContactRows];
    HWY_ALIGN std::uint16_t column[firstContactRows];
    hn::Store(firstBits, d, bits);
    hn::Store(firstColumn, d, column);
    return {column[row] * columnWidth + std::countr_zero(bits[row]), top + row};
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
