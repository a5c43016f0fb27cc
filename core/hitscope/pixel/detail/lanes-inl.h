// Vector helpers. Highway includes this once for each instruction set, hence the guard that
// toggles.
#if defined(HITSCOPE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HITSCOPE_LANES_INL_H
#undef HITSCOPE_LANES_INL_H
#else
#define HITSCOPE_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Vectors of up to 256 bits.
template <class Lane>
using Tag = hn::CappedTag<Lane, 32 / sizeof(Lane)>;
template <class Lane>
using Vector = hn::Vec<Tag<Lane>>;
template <class Lane>
constexpr int laneCount = static_cast<int>(hn::MaxLanes(Tag<Lane>()));

/// A comparison's result, one bit for each lane.
template <class D>
HWY_INLINE std::uint64_t laneBits(D d, hn::Mask<D> mask) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
}

template <class D>
HWY_INLINE bool anyBitSet(D d, hn::Vec<D> v) {
    return !hn::AllTrue(d, hn::Eq(v, hn::Zero(d)));
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
