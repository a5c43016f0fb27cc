#pragma once

#include <support/scenes.h>

#include <hitscope/pixel/bitmap.h>

namespace hitscope::test {

/// Empty, full, noisy or blocky, with a width on either side of a word's end.
inline Bitmap makeRandomBitmap(Dice& dice) {
    const int width = dice.pick({1, 7, 30, 63, 64, 65, 128, 131});
    Bitmap bits(width, dice.between(1, width > 30 ? 8 : 30));
    bits.fill(bits.box(), dice.oneIn(2));
    const int longestSide = dice.pick({1, 1, 4, 20});
    for (int boxes = dice.pick({0, 2, 8, 40, 400}); boxes > 0; --boxes) {
        const Box box{dice.between(0, width - 1), dice.between(0, bits.height() - 1),
                      dice.between(1, longestSide), dice.between(1, longestSide)};
        bits.fill(box, dice.oneIn(2));
    }
    return bits;
}

/// The pixels of `area` that equal `value`, in reading order. Those outside the bitmap are clear.
inline std::vector<Point> listPixels(const Bitmap& bits, const Box& area, bool value) {
    std::vector<Point> pixels;
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x)
            if (bits.get({x, y}) == value)
                pixels.push_back({x, y});
    return pixels;
}

} // namespace hitscope::test
