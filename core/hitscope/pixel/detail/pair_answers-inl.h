// The three answers about a pair. A kernel feeds one of them the pixels that are solid in both masks:
//   add(rows, at)   one row in each lane; `at` is where bit 0 of the first lane lies
//   endBatch()      after at most 16 vectors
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

template <class Row>
class TouchAnswer {
public:
    HWY_INLINE TouchAnswer() : seen_(hn::Zero(Tag<Row>())) {}
    HWY_INLINE void add(Vector<Row> rows, Point) { seen_ = hn::Or(seen_, rows); }
    HWY_INLINE void endBatch() {}
    HWY_INLINE bool settledAt(int) const { return anyBitSet(Tag<Row>(), seen_); }
    HWY_INLINE bool result(Point) const { return anyBitSet(Tag<Row>(), seen_); }

private:
    Vector<Row> seen_;
};

#if HWY_TARGET == HWY_SCALAR

template <class Row>
class AreaAnswer {
public:
    HWY_INLINE void add(Vector<Row> rows, Point) { total_ += std::popcount(hn::GetLane(rows)); }
    HWY_INLINE void endBatch() {}
    HWY_INLINE bool settledAt(int) const { return false; }
    HWY_INLINE std::int64_t result(Point) const { return total_; }

private:
    std::int64_t total_ = 0;
};

#else

/// Counts in bytes, and widens only once a batch.
template <class Row>
class AreaAnswer {
public:
    HWY_INLINE AreaAnswer() : batch_(hn::Zero(Bytes())), total_(hn::Zero(Words())) {}
    HWY_INLINE void add(Vector<Row> rows, Point) {
        batch_ = hn::Add(batch_, hn::PopulationCount(hn::BitCast(Bytes(), rows)));
    }
    HWY_INLINE void endBatch() {
        total_ = hn::Add(total_, hn::SumsOf8(batch_));
        batch_ = hn::Zero(Bytes());
    }
    HWY_INLINE bool settledAt(int) const { return false; }
    HWY_INLINE std::int64_t result(Point) const {
        return static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(Words(), total_)));
    }

private:
    using Bytes = Tag<std::uint8_t>;
    using Words = Tag<std::uint64_t>;
    hn::Vec<Bytes> batch_;
    hn::Vec<Words> total_;
};

#endif

template <class Row>
class FirstAnswer {
public:
    HWY_INLINE void add(Vector<Row> rows, Point at) {
        const Tag<Row> d;
        const std::intptr_t lane = hn::FindFirstTrue(d, hn::Ne(rows, hn::Zero(d)));
        if (lane < 0)
            return;
        HWY_ALIGN Row stored[laneCount<Row>];
        hn::Store(rows, d, stored);
        const Point contact = at + Point{std::countr_zero(stored[lane]), static_cast<int>(lane)};
        if (readsBefore(contact, first_))
            first_ = contact;
    }
    HWY_INLINE void endBatch() {}
    HWY_INLINE bool settledAt(int y) const { return first_.y < y; }
    HWY_INLINE Point result(Point origin) const { return first_.y == noRow ? Point{-1, -1} : first_ + origin; }

private:
    static constexpr int noRow = std::numeric_limits<int>::max();
    Point first_{0, noRow};
};

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
