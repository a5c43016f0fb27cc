// Accumulators for the three pair queries. A kernel feeds one of them the pixels that are solid in
// both masks, in vectors of the tag `Rows`:
//   add(rows, y)    one row in each lane, from row y of a batch of at most 16 vectors
//   endBatch(at)    `at` is where bit 0 of the batch's first row lies
//   settledAt(y)    whether rows from y down can no longer change the answer
//   result(origin)  with `origin` added to positions
#if defined(HITSCOPE_PAIR_ANSWERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HITSCOPE_PAIR_ANSWERS_INL_H
#undef HITSCOPE_PAIR_ANSWERS_INL_H
#else
#define HITSCOPE_PAIR_ANSWERS_INL_H
#endif

#include <hitscope/pixel/detail/lanes-inl.h>
#include <hitscope/pixel/geometry.h>

#include <limits>

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

template <class Rows>
class OverlapAccumulator {
public:
    HWY_INLINE OverlapAccumulator() : seen_(hn::Zero(Rows())) {}
    HWY_INLINE void add(hn::Vec<Rows> rows, int) { seen_ = hn::Or(seen_, rows); }
    HWY_INLINE void endBatch(Point) {}
    HWY_INLINE bool settledAt(int) const { return anyBitSet(Rows(), seen_); }
    HWY_INLINE bool result(Point) const { return anyBitSet(Rows(), seen_); }

private:
    hn::Vec<Rows> seen_;
};

#if HWY_TARGET == HWY_SCALAR

template <class Rows>
class AreaAccumulator {
public:
    HWY_INLINE void add(hn::Vec<Rows> rows, int) { total_ += std::popcount(hn::GetLane(rows)); }
    HWY_INLINE void endBatch(Point) {}
    HWY_INLINE bool settledAt(int) const { return false; }
    HWY_INLINE std::int64_t result(Point) const { return total_; }

private:
    std::int64_t total_ = 0;
};

#else

/// Counts in bytes, and widens only once a batch.
template <class Rows>
class AreaAccumulator {
public:
    HWY_INLINE AreaAccumulator() : batch_(hn::Zero(Bytes())), total_(hn::Zero(Words())) {}
    HWY_INLINE void add(hn::Vec<Rows> rows, int) {
        batch_ = hn::Add(batch_, hn::PopulationCount(hn::BitCast(Bytes(), rows)));
    }
    HWY_INLINE void endBatch(Point) {
        total_ = hn::Add(total_, hn::SumsOf8(batch_));
        batch_ = hn::Zero(Bytes());
    }
    HWY_INLINE bool settledAt(int) const { return false; }
    HWY_INLINE std::int64_t result(Point) const {
        return static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(Words(), total_)));
    }

private:
    using Bytes = hn::Repartition<std::uint8_t, Rows>;
    using Words = hn::Repartition<std::uint64_t, Rows>;
    hn::Vec<Bytes> batch_;
    hn::Vec<Words> total_;
};

#endif

/// Notes which rows of a batch are not blank, so that finding the first takes no branch for each
/// vector.
template <class Rows>
class FirstContactAccumulator {
public:
    HWY_INLINE void add(hn::Vec<Rows> rows, int y) {
        const Rows d;
        hn::StoreU(rows, d, batch_ + y);
        blank_ |= laneBits(d, hn::Eq(rows, hn::Zero(d))) << y;
        added_ = y + static_cast<int>(hn::MaxLanes(d));
    }
    HWY_INLINE void endBatch(Point at) {
        const int y = std::countr_one(blank_);
        blank_ = 0;
        if (y < added_) {
            const int x = at.x + std::countr_zero(batch_[y]);
            first_ = std::min(first_, (std::int64_t{at.y + y} << 32) | x);
        }
    }
    HWY_INLINE bool settledAt(int y) const { return (first_ >> 32) < y; }
    HWY_INLINE Point result(Point origin) const {
        return first_ == none
                   ? Point{-1, -1}
                   : origin + Point{static_cast<int>(first_), static_cast<int>(first_ >> 32)};
    }

private:
    static constexpr std::int64_t none = std::numeric_limits<std::int64_t>::max();
    /// y in the high half and x in the low, so that the minimum is the first in reading order.
    std::int64_t first_ = none;
    std::uint64_t blank_ = 0;
    int added_ = 0;
    hn::TFromD<Rows> batch_[64];
};

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
