// A dilation. The body is cut into rectangles. Each row of obstacles is widened to the width of
// each rectangle, and added to the rows from which that rectangle would meet it. A row that repeats
// the one above it, as most do in a level of tiles, adds to only one of those.
#include <hitscope/pixel/blocked_positions.h>

#include <hitscope/pixel/detail/words.h>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitscope/pixel/blocked_positions.cpp"
#include <hwy/foreach_target.h>

#include <hitscope/pixel/detail/lanes-inl.h>

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

/// Adds `from`, moved left by `pixels`. `from` may be `to`, and is padded on its right.
HWY_INLINE void addMovedLeft(std::span<std::uint64_t> to, const std::uint64_t* from, int pixels) {
    const Tag<std::uint64_t> d;
    const int shift = pixels & 63;
    from += pixels >> 6;
    std::size_t i = 0;
    for (; i + laneCount<std::uint64_t> <= to.size(); i += laneCount<std::uint64_t>) {
        const auto low = hn::ShiftRightSame(hn::LoadU(d, from + i), shift);
        const auto high =
            hn::ShiftLeftSame(hn::ShiftLeft<1>(hn::LoadU(d, from + i + 1)), 63 - shift);
        hn::StoreU(hn::Or3(hn::LoadU(d, &to[i]), low, high), d, &to[i]);
    }
    for (; i < to.size(); ++i)
        to[i] |= joinWords(from[i], from[i + 1], shift);
}

void blockedPositionsKernel(const Bitmap& obstacles, const std::vector<Box>& rectangles,
                            Bitmap& blocked) {
    const std::size_t words = obstacles.row(0).size();
    std::vector<std::uint64_t> widened(2 * words + 2);
    for (int y = 0; y < obstacles.height(); ++y) {
        const std::span<const std::uint64_t> row = obstacles.row(y);
        if (std::ranges::all_of(row, [](std::uint64_t word) { return word == 0; }))
            continue;
        const bool isRepeat =
            y > 0 && std::equal(row.begin(), row.end(), obstacles.row(y - 1).begin());
        std::ranges::copy(row, widened.begin());
        int width = 1;
        for (const Box& rectangle : rectangles) {
            while (width < rectangle.width) {
                const int by = std::min(width, rectangle.width - width);
                addMovedLeft({widened.data(), words}, widened.data(), by);
                width += by;
            }
            const int last = y - rectangle.y;
            const int first = isRepeat ? last : last - rectangle.height + 1;
            for (int to = std::max(first, 0); to <= std::min(last, blocked.height() - 1); ++to)
                addMovedLeft(blocked.row(to), widened.data(), rectangle.x);
        }
    }
    for (int y = 0; y < blocked.height(); ++y)
        blocked.row(y).back() &= bitsThrough(blocked.width() - 1);
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope {
namespace detail {

HWY_EXPORT(blockedPositionsKernel);

/// Stacks of equal runs, the narrowest first.
static std::vector<Box> cutIntoRectangles(Bitmap bits) {
    std::vector<Box> rectangles;
    const auto findRunEnd = [&](Point from) {
        while (bits.get(from))
            ++from.x;
        return from.x;
    };
    for (int y = 0; y < bits.height(); ++y)
        for (int x = 0; x < bits.width(); ++x) {
            if (!bits.get({x, y}))
                continue;
            Box stack{x, y, findRunEnd({x, y}) - x, 1};
            while (!bits.get({x - 1, stack.bottom()}) &&
                   findRunEnd({x, stack.bottom()}) == stack.right())
                ++stack.height;
            bits.fill(stack, false);
            rectangles.push_back(stack);
        }
    std::ranges::sort(rectangles, {}, &Box::width);
    return rectangles;
}

static void fillBlockedPositions(const Bitmap& obstacles, const Bitmap& body, Bitmap& blocked) {
    HWY_DYNAMIC_DISPATCH(blockedPositionsKernel)(obstacles, cutIntoRectangles(body), blocked);
}

} // namespace detail

Bitmap markBlockedPositions(const Bitmap& obstacles, const Bitmap& body) {
    Bitmap blocked(std::max(obstacles.width() - body.width() + 1, 0),
                   std::max(obstacles.height() - body.height() + 1, 0));
    if (!blocked.box().empty() && !body.box().empty())
        detail::fillBlockedPositions(obstacles, body, blocked);
    return blocked;
}

} // namespace hitscope
#endif
