#pragma once

#include <hitscope/pixel/bitmap.h>

#include <bit>

/// Run-length scanning. A run is a longest stretch of like pixels in one row. Each is reported as
/// `visit(from, to)`, from the left, and `to` is one past its last pixel.
namespace hitscope {

/// Visits the runs of set bits in a row of `width` pixels. `readWord(x)` gives the 64 pixels from
/// x, lowest bit first, for x = 0, 64, 128 and so on. Bits past the width are ignored.
template <typename ReadWord, typename Visit>
void forEachRunInWords(int width, const ReadWord& readWord, const Visit& visit) {
    int runStart = 0;
    bool isInRun = false;
    for (int x = 0; x < width; x += 64) {
        std::uint64_t word = readWord(x);
        if (width - x < 64)
            word &= (std::uint64_t{1} << (width - x)) - 1;
        const std::uint64_t leftNeighbours = (word << 1) | (isInRun ? 1 : 0);
        std::uint64_t transitions = word ^ leftNeighbours;
        while (transitions != 0) {
            const int column = x + std::countr_zero(transitions);
            if (isInRun)
                visit(runStart, column);
            else
                runStart = column;
            isInRun = !isInRun;
            transitions &= transitions - 1;
        }
    }
    if (isInRun)
        visit(runStart, width);
}

/// Visits the runs of pixels that equal `value` in row `y`, which lies within the bitmap.
template <typename Visit>
void forEachRunInRow(const Bitmap& bits, int y, bool value, const Visit& visit) {
    const std::span<const std::uint64_t> words = bits.row(y);
    const std::uint64_t flip = value ? 0 : ~std::uint64_t{0};
    const auto readWord = [&](int x) { return words[x >> 6] ^ flip; };
    forEachRunInWords(bits.width(), readWord, visit);
}

/// The same for the pixels from `left` up to `right` of a row, which `readWord(x)` gives from any
/// x.
template <typename ReadWord, typename Visit>
void forEachRunBetween(int left, int right, const ReadWord& readWord, const Visit& visit) {
    forEachRunInWords(
        right - left, [&](int x) { return readWord(left + x); },
        [&](int from, int to) { visit(left + from, left + to); });
}

} // namespace hitscope
