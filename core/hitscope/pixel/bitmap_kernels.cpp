// Bulk work on bitmaps. Packing is fast because one comparison turns a whole vector of pixels into
// bits.
#include <hitscope/pixel/detail/bitmap_kernels.h>
#include <hitscope/pixel/detail/words.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitscope/pixel/bitmap_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hitscope/pixel/detail/lanes-inl.h>

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

void packOneByOne(const AlphaView& alpha, int threshold, Bitmap& bits) {
    for (int y = 0; y < alpha.height; ++y) {
        const std::uint8_t* first = alpha.first + y * alpha.rowStride;
        for (int x = 0; x < alpha.width; x += 64) {
            std::uint64_t word = 0;
            for (std::ptrdiff_t i = std::min(x + 64, alpha.width) - 1; i >= x; --i)
                word = word << 1 | (first[i * alpha.pixelStride] >= threshold ? 1 : 0);
            bits.row(y)[x >> 6] = word;
        }
    }
}

#if HWY_TARGET != HWY_SCALAR

/// The bits of one vector of pixels. Each pixel is a signed lane whose first byte is its alpha, or
/// whose last is with `AlphaIsLast`.
template <class Lane, bool AlphaIsLast>
HWY_INLINE std::uint64_t packVector(const std::uint8_t* alpha, int threshold) {
    const Tag<Lane> d;
    const auto bytes = hn::LoadU(Tag<std::uint8_t>(), alpha - (AlphaIsLast ? sizeof(Lane) - 1 : 0));
    if constexpr (sizeof(Lane) == 1) {
        const auto signedAlpha = hn::Xor(hn::BitCast(d, bytes), hn::SignBit(d));
        return laneBits(d, hn::Gt(signedAlpha, hn::Set(d, static_cast<Lane>(threshold - 129))));
    } else {
        const auto pixels = hn::BitCast(Tag<std::uint32_t>(), bytes);
        const auto alphas = AlphaIsLast ? hn::ShiftRight<24>(pixels)
                                        : hn::And(pixels, hn::Set(Tag<std::uint32_t>(), 0xFF));
        return laneBits(d, hn::Gt(hn::BitCast(d, alphas), hn::Set(d, threshold - 1)));
    }
}

/// Rows are wider than a vector. Alpha may be any byte of its pixel, so nothing is read before a
/// row's first alpha or after its last: the last vector is moved back to end on that byte.
template <class Lane>
void packVectors(const AlphaView& alpha, int threshold, Bitmap& bits) {
    constexpr int lanes = laneCount<Lane>;
    const int width = alpha.width, lastWord = (width - 1) >> 6;
    for (int y = 0; y < alpha.height; ++y) {
        const std::uint8_t* first = alpha.first + y * alpha.rowStride;
        std::uint64_t* words = bits.row(y).data();
        int x = 0;
        for (int index = 0; index < lastWord; ++index, x += 64) {
            std::uint64_t word = 0;
            for (int bit = 0; bit < 64; bit += lanes)
                word |= packVector<Lane, false>(first + (x + bit) * sizeof(Lane), threshold) << bit;
            words[index] = word;
        }
        std::uint64_t word = 0;
        for (; x + lanes < width; x += lanes)
            word |= packVector<Lane, false>(first + x * sizeof(Lane), threshold) << (x & 63);
        const std::uint64_t tail =
            packVector<Lane, true>(first + (width - lanes) * sizeof(Lane), threshold);
        words[lastWord] = word | ((tail >> (x + lanes - width)) << (x & 63));
    }
}

#endif

void packAlphaKernel(const AlphaView& alpha, int threshold, Bitmap& bits) {
#if HWY_TARGET != HWY_SCALAR
    if (alpha.pixelStride == 4 && alpha.width > laneCount<std::int32_t>)
        return packVectors<std::int32_t>(alpha, threshold, bits);
    if (alpha.pixelStride == 1 && alpha.width > laneCount<std::int8_t>)
        return packVectors<std::int8_t>(alpha, threshold, bits);
#endif
    packOneByOne(alpha, threshold, bits);
}

void drawBitsKernel(const Bitmap& source, Point at, const Box& inside, Bitmap& target) {
    const Tag<std::uint64_t> d;
    const int first = inside.x >> 6, last = (inside.right() - 1) >> 6;
    // Word i of the target is made from words i + skip and i + skip + 1 of the source.
    const int skip = -at.x >> 6, shift = -at.x & 63,
              sourceWords = static_cast<int>(source.row(0).size());
    const bool firstHasLow = first + skip >= 0, lastHasHigh = last + skip + 1 < sourceWords;
    const std::uint64_t tail = bitsThrough(inside.right() - 1);
    for (int y = inside.y, bottom = inside.bottom(); y < bottom; ++y) {
        const std::uint64_t* from = source.row(y - at.y).data();
        std::uint64_t* to = target.row(y).data();
        int i = first;
        if (!firstHasLow) {
            to[i] |= from[0] << (64 - shift);
            ++i;
        }
        for (; i + laneCount<std::uint64_t> <= last; i += laneCount<std::uint64_t>) {
            const auto low = hn::ShiftRightSame(hn::LoadU(d, from + (i + skip)), shift);
            const auto high = hn::ShiftLeftSame(
                hn::ShiftLeft<1>(hn::LoadU(d, from + (i + skip + 1))), 63 - shift);
            hn::StoreU(hn::Or3(hn::LoadU(d, to + i), low, high), d, to + i);
        }
        for (; i <= last; ++i)
            to[i] |=
                joinWords(from[i + skip], i < last || lastHasHigh ? from[i + skip + 1] : 0, shift);
        if (inside.right() == target.width())
            to[last] &= tail;
    }
}

/// Compiled for each instruction set so that it uses the processor's own population count.
std::int64_t countBitsKernel(std::span<const std::uint64_t> words) {
    std::int64_t total = 0;
    for (const std::uint64_t word : words)
        total += std::popcount(word);
    return total;
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope::detail {

HWY_EXPORT(packAlphaKernel);
HWY_EXPORT(drawBitsKernel);
HWY_EXPORT(countBitsKernel);

void packAlpha(const AlphaView& alpha, int threshold, Bitmap& bits) {
    HWY_DYNAMIC_DISPATCH(packAlphaKernel)(alpha, threshold, bits);
}

void drawBits(const Bitmap& source, Point at, const Box& inside, Bitmap& target) {
    HWY_DYNAMIC_DISPATCH(drawBitsKernel)(source, at, inside, target);
}

std::int64_t countBits(std::span<const std::uint64_t> words) {
    return HWY_DYNAMIC_DISPATCH(countBitsKernel)(words);
}

} // namespace hitscope::detail
#endif
