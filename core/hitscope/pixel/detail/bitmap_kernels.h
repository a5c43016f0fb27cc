#pragma once

#include <hitscope/pixel/bitmap.h>

namespace hitscope::detail {

/// `bits` is clear, not empty and of the view's size. The threshold is 1 to 255.
void packAlpha(const AlphaView& alpha, int threshold, Bitmap& bits);
/// `inside` is where `source`, put on `at`, meets `target`. It is not empty.
void drawBits(const Bitmap& source, Point at, const Box& inside, Bitmap& target);
std::int64_t countBits(std::span<const std::uint64_t> words);

} // namespace hitscope::detail
