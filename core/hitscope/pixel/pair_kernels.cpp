// Overlap, area and first contact. All vectors run down the rows, so one shift lines up many rows.
// A mask holds its row of the kernel table, so a test costs one indirect call and no dispatch.
#include <hitscope/pixel/detail/mask_layout.h>
#include <hitscope/pixel/detail/words.h>

#include <tuple>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitscope/pixel/pair_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hitscope/pixel/detail/pair_answers-inl.h>
#include <hitscope/pixel/detail/spanned_pairs-inl.h>

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

using Word = std::uint64_t;
using Cells = std::uint32_t;

/// Stands for a large mask where small ones are named by their row type. Kinds are ordered by
/// `sizeof`.
using Large = std::array<Word, 2>;
template <class Row>
using LaneType = std::conditional_t<std::is_same_v<Row, Large>, Word, Row>;
template <class Row>
constexpr int rowBits = 8 * sizeof(Row);

template <class Wide, class Row>
HWY_INLINE Vector<Wide> loadWidened(const Row* rows) {
    const Tag<Wide> d;
    const auto narrow = hn::LoadU(hn::Rebind<Row, Tag<Wide>>(), rows);
    if constexpr (sizeof(Wide) == sizeof(Row))
        return narrow;
    else if constexpr (sizeof(Wide) == 2 * sizeof(Row))
        return hn::PromoteTo(d, narrow);
    else
        return hn::PromoteTo(d, hn::PromoteTo(hn::Rebind<std::uint32_t, Tag<Wide>>(), narrow));
}

/// A column, one lane wide, that starts at any x of a set of strips.
template <class Lane>
class StripWindow {
public:
    // With no shift the second strip is the first again, which spares a shift by the whole lane.
    HWY_INLINE StripWindow(const Lane* strips, std::ptrdiff_t pitch, int x, int y)
        : strips_(strips), right_(x & (rowBits<Lane> - 1)), left_(-x & (rowBits<Lane> - 1)),
          low_((x >> std::countr_zero(sizeof(Lane) * 8)) * pitch + y),
          high_(low_ + (right_ != 0) * pitch) {}

    HWY_INLINE Vector<Lane> at(std::ptrdiff_t index) const {
        return hn::Or(hn::ShiftRightSame(hn::LoadU(Tag<Lane>(), strips_ + (low_ + index)), right_),
                      hn::ShiftLeftSame(hn::LoadU(Tag<Lane>(), strips_ + (high_ + index)), left_));
    }

private:
    const Lane* strips_;
    int right_;
    int left_;
    std::ptrdiff_t low_;
    std::ptrdiff_t high_;
};

/// Whether a length `b` that starts at `at` meets a length `a` that starts at 0.
HWY_INLINE bool intervalsOverlap(int a, int b, int at) {
    return static_cast<unsigned>(at) + (b - 1) < static_cast<unsigned>(a + b - 1);
}

/// One branch for both axes, as it is often mispredicted.
HWY_INLINE bool boundsMeet(const MaskLayout& a, const MaskLayout& b, Point at) {
    const int across = intervalsOverlap(a.bounds.width, b.bounds.width, at.x);
    const int down = intervalsOverlap(a.bounds.height, b.bounds.height, at.y);
    return across + down == 2;
}

// In the three functions that intersect masks, `at` is where the bounds of `b` lie in those of `a`,
// and `a` is of the larger kind.

/// The zero rows round `a` take the place of clipping, so up to 32 rows take one run of vectors and
/// no branch.
template <class RowA, class RowB, class Answer>
HWY_INLINE void intersectSmallMasks(const MaskLayout& a, const MaskLayout& b, Point at,
                                    Answer& answer) {
    if (HWY_UNLIKELY(!intervalsOverlap(rowBits<RowA>, rowBits<RowB>, at.x) ||
                     !intervalsOverlap(rowBits<RowA>, rowBits<RowB>, at.y)))
        return;
    const int skipA = std::max(at.x, 0), skipB = skipA - at.x;
    const RowA* rowsA = static_cast<const RowA*>(a.rows) + at.y;
    const RowB* rowsB = static_cast<const RowB*>(b.rows);
    constexpr int batch = std::min({rowBits<RowB>, rowsAtOnce, 16 * laneCount<RowA>});
    const int end = std::min(b.bounds.height, a.bounds.height - at.y);
    int top = rowBits<RowB> > rowsAtOnce ? std::max(-at.y, 0) : 0;
    do {
        for (int y = 0; y < batch; y += laneCount<RowA>)
            answer.add(hn::And(hn::ShiftRightSame(hn::LoadU(Tag<RowA>(), rowsA + top + y), skipA),
                               hn::ShiftRightSame(loadWidened<RowA>(rowsB + top + y), skipB)),
                       y);
        answer.endBatch({skipA, at.y + top});
        top += batch;
    } while (batch < rowBits<RowB> && top < end);
}

/// The small mask `b` lies over at most two strips of `a`.
template <class Row, class Answer>
HWY_INLINE void intersectLargeWithSmall(const MaskLayout& a, const MaskLayout& b, Point at,
                                        Answer& answer) {
    if (!boundsMeet(a, b, at))
        return;
    constexpr int batch = std::min({rowBits<Row>, rowsAtOnce, 16 * laneCount<Word>});
    const StripWindow<Word> under(static_cast<const Word*>(a.rows), a.stripPitch, at.x, at.y);
    const Row* rows = static_cast<const Row*>(b.rows);
    const int end = std::min(b.bounds.height, a.bounds.height - at.y);
    int top = std::max(-at.y, 0);
    do {
        for (int y = 0; y < batch; y += laneCount<Word>)
            answer.add(
                hn::And(under.at(std::ptrdiff_t{top} + y), loadWidened<Word>(rows + top + y)), y);
        answer.endBatch({at.x, at.y + top});
        top += batch;
    } while (batch < rowBits<Row> && top < end);
}

/// Bit 4 * row + strip is set where that strip of that row of cells may hold a contact.
HWY_INLINE Word findCandidateBlocks(const StripWindow<Cells>& nearA, std::ptrdiff_t indexA,
                                    const Cells* anyB) {
    Word clear = 0;
    for (int row = 0; row < cellRowsAtOnce; row += laneCount<Cells>) {
        const auto both = hn::And(nearA.at(indexA + row), hn::LoadU(Tag<Cells>(), anyB + row));
#if HWY_TARGET == HWY_SCALAR
        clear |= Word{~occupiedBytes(hn::GetLane(both)) & 15} << (4 * row);
#else
        const Tag<std::uint8_t> bytes;
        clear |= laneBits(bytes, hn::Eq(hn::BitCast(bytes, both), hn::Zero(bytes))) << (4 * row);
#endif
    }
    return ~clear;
}

/// The coarse grids give the few blocks, one strip wide and one cell high, in which the masks come
/// close. Only those are read.
template <class Answer>
HWY_INLINE void intersectLargeMasks(const MaskLayout& a, const MaskLayout& b, Point at,
                                    Answer& answer) {
    if (!boundsMeet(a, b, at))
        return;
    // A group is a coarse strip of `b`: four strips of pixels.
    const int firstGroup = std::max(-at.x, 0) >> 8;
    const int lastGroup = (std::min(b.bounds.width, a.bounds.width - at.x) - 1) >> 8;
    const int bottom = std::min(b.bounds.height, a.bounds.height - at.y);
    const std::ptrdiff_t pitchA = a.stripPitch, pitchB = b.stripPitch;
    const StripWindow<Cells> nearA(a.nearCells, a.cellPitch, at.x >> cellWidthLog,
                                   at.y >> cellHeightLog);
    const StripWindow<Word> rowsA(static_cast<const Word*>(a.rows), pitchA, at.x, at.y);
    const Word* rowsB = static_cast<const Word*>(b.rows);
    for (int cellRow = std::max(-at.y, 0) >> cellHeightLog; cellRow * cellHeight < bottom;
         cellRow += cellRowsAtOnce)
        for (std::ptrdiff_t group = firstGroup; group <= lastGroup; ++group) {
            Word candidates = findCandidateBlocks(nearA, group * a.cellPitch + cellRow,
                                                  b.anyCells + group * b.cellPitch + cellRow);
            for (; candidates != 0; candidates &= candidates - 1) {
                const int block = std::countr_zero(candidates);
                const int strip = static_cast<int>(group) * 4 + (block & 3);
                const int top = (cellRow + (block >> 2)) * cellHeight;
                const std::ptrdiff_t indexA = strip * pitchA + top, indexB = strip * pitchB + top;
                for (int y = 0; y < cellHeight; y += laneCount<Word>)
                    answer.add(
                        hn::And(rowsA.at(indexA + y), hn::Load(Tag<Word>(), rowsB + indexB + y)),
                        y);
                answer.endBatch({at.x + 64 * strip, at.y + top});
                // Blocks come row by row, but the next group starts at the top again.
                if (answer.settledAt(at.y + cellRow * cellHeight))
                    return;
                if (answer.settledAt(at.y + top))
                    break;
            }
        }
}

/// Sums wrap, so an offset near the ends of int is merely far away.
HWY_INLINE int wrappingMove(int value, int plus, int minus) {
    return static_cast<int>(static_cast<unsigned>(value) + plus - minus);
}

HWY_INLINE Point boundsOffset(const MaskLayout& a, const MaskLayout& b, Point offset) {
    return {wrappingMove(offset.x, b.bounds.x, a.bounds.x),
            wrappingMove(offset.y, b.bounds.y, a.bounds.y)};
}

template <class A, class B, class Answer>
HWY_INLINE void intersectMasks(const MaskLayout& a, const MaskLayout& b, Point at, Answer& answer) {
    if constexpr (std::is_same_v<B, Large>)
        intersectLargeMasks(a, b, at, answer);
    else if constexpr (std::is_same_v<A, Large>)
        intersectLargeWithSmall<B>(a, b, at, answer);
    else
        intersectSmallMasks<A, B>(a, b, at, answer);
}

template <template <class> class Answer, class A, class B>
auto pairKernel(const MaskLayout& a, const MaskLayout& b, Point offset) {
    const Point at = boundsOffset(a, b, offset);
    if constexpr (sizeof(A) >= sizeof(B)) {
        Answer<Tag<LaneType<A>>> answer;
        intersectMasks<A, B>(a, b, at, answer);
        return answer.result(a.bounds.topLeft());
    } else {
        Answer<Tag<LaneType<B>>> answer;
        intersectMasks<B, A>(b, a, {wrappingMove(0, 0, at.x), wrappingMove(0, 0, at.y)}, answer);
        return answer.result(
            {wrappingMove(offset.x, b.bounds.x, 0), wrappingMove(offset.y, b.bounds.y, 0)});
    }
}

HWY_NOINLINE bool overlapsByColumns(const MaskLayout& a, const MaskLayout& b, Point at) {
    OverlapAccumulator<ColumnRows> answer;
    intersectColumns(a, b, at, answer);
    return answer.result({});
}

HWY_INLINE bool isBeyondSpans(Point at) {
    return std::max(static_cast<unsigned>(at.x) + maxSpannedSide,
                    static_cast<unsigned>(at.y) + maxSpannedSide) > 2 * maxSpannedSide;
}

bool overlapsBySpans(const MaskLayout& a, const MaskLayout& b, Point offset) {
    const Point at = boundsOffset(a, b, offset);
    if (isBeyondSpans(at))
        return false;
    const SpanWindow window(a, b, at);
    const bool isCertainHit = window.runsMeet();
    // True when the spans prove neither a hit nor a miss. It is one comparison, so that there is
    // one branch, which is seldom taken.
    if (HWY_UNLIKELY(int{isCertainHit} < int{window.findCandidateBands() != 0}))
        return overlapsByColumns(a, b, at);
    return isCertainHit;
}

/// The spans give the first rows that may hold a contact, and it is nearly always among them.
Point firstContactBySpans(const MaskLayout& a, const MaskLayout& b, Point offset) {
    const Point at = boundsOffset(a, b, offset);
    if (isBeyondSpans(at))
        return {-1, -1};
    const std::ptrdiff_t lastX = lastShared(a.bounds.width, b.bounds.width, at.x);
    const std::uint64_t noneIfApart = ~static_cast<std::uint64_t>(lastX >> 63);
    std::uint64_t bands = SpanWindow(a, b, at).findCandidateBands() & noneIfApart;
    while (bands != 0) {
        const int band = std::countr_zero(bands);
        const Point first =
            findFirstInRows(a, b, at, countPiecesThrough<columnWidth>(lastX), band * spanPhases);
        if (first.x >= 0)
            return a.bounds.topLeft() + Point{positivePart(at.x), positivePart(at.y)} + first;
        constexpr std::uint64_t bandsRead = (1U << (firstContactRows / spanPhases)) - 1;
        bands &= ~(bandsRead << band);
    }
    return {-1, -1};
}

std::int64_t areaByColumns(const MaskLayout& a, const MaskLayout& b, Point offset) {
    AreaAccumulator<ColumnRows> answer;
    intersectColumns(a, b, boundsOffset(a, b, offset), answer);
    return answer.result({});
}

template <MaskKind Kind>
using RowType =
    std::tuple_element_t<Kind, std::tuple<std::uint16_t, std::uint32_t, Word, Large, Large>>;

template <MaskKind KindA, MaskKind KindB>
constexpr PairKernels selectKernels() {
    using A = RowType<KindA>;
    using B = RowType<KindB>;
    constexpr MaskKind larger = std::max(KindA, KindB);
    // All the rows of these fit in a few vectors, so testing them is faster than testing their
    // spans.
    constexpr bool isSmall =
        larger <= Rows32 || (larger == Rows64 && std::min(KindA, KindB) == Rows16);
    if constexpr (!isSmall && larger != Huge && laneCount<std::uint8_t> >= 16)
        return {overlapsBySpans, areaByColumns, firstContactBySpans};
    else
        return {pairKernel<OverlapAccumulator, A, B>, pairKernel<AreaAccumulator, A, B>,
                pairKernel<FirstContactAccumulator, A, B>};
}

template <MaskKind Kind>
constexpr PairKernels kernelRow[]{selectKernels<Kind, Rows16>(), selectKernels<Kind, Rows32>(),
                                  selectKernels<Kind, Rows64>(), selectKernels<Kind, Strips>(),
                                  selectKernels<Kind, Huge>()};

const PairKernels* chooseKernelRow(MaskKind kind) {
    static constexpr const PairKernels* rows[]{kernelRow<Rows16>, kernelRow<Rows32>,
                                               kernelRow<Rows64>, kernelRow<Strips>,
                                               kernelRow<Huge>};
    return rows[kind];
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope::detail {

HWY_EXPORT(chooseKernelRow);

const PairKernels* pairKernelsFor(MaskKind kind) {
    return HWY_DYNAMIC_DISPATCH(chooseKernelRow)(kind);
}

} // namespace hitscope::detail
#endif
