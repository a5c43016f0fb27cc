#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/pixel/detail/words.h>

#include <array>

namespace hitscope {
namespace {

using BitSquare = std::array<std::uint64_t, 64>;

/// Swaps the off-diagonal quarters of the square, then those of each quarter, and so on.
void transposeSquare(BitSquare& rows) {
    std::uint64_t low = 0xffffffff;
    for (int half = 32; half > 0; half /= 2, low ^= low << half)
        for (int start = 0; start < 64; start += 2 * half)
            for (int y = start; y < start + half; ++y) {
                const std::uint64_t change = ((rows[y] >> half) ^ rows[y + half]) & low;
                rows[y] ^= change << half;
                rows[y + half] ^= change;
            }
}

} // namespace

Bitmap cropped(const Bitmap& bits, const Box& area) {
    Bitmap part(area.width, area.height);
    part.draw(bits, -area.topLeft());
    return part;
}

Bitmap transposed(const Bitmap& bits) {
    Bitmap turned(bits.height(), bits.width());
    for (int top = 0; top < bits.height(); top += 64)
        for (int left = 0; left < bits.width(); left += 64) {
            BitSquare square{};
            std::uint64_t any = 0;
            for (int y = 0; y < std::min(64, bits.height() - top); ++y) {
                square[y] = bits.row(top + y)[left >> 6];
                any |= square[y];
            }
            if (any == 0)
                continue;
            transposeSquare(square);
            for (int x = 0; x < std::min(64, bits.width() - left); ++x)
                turned.row(left + x)[top >> 6] = square[x];
        }
    return turned;
}

void intersectBitmap(Bitmap& bits, const Bitmap& kept) {
    for (int y = 0; y < bits.height(); ++y)
        std::ranges::transform(bits.row(y), kept.row(y), bits.row(y).begin(),
                               [](auto a, auto b) { return a & b; });
}

void subtractBitmap(Bitmap& bits, const Bitmap& unwanted) {
    for (int y = 0; y < bits.height(); ++y)
        std::ranges::transform(bits.row(y), unwanted.row(y), bits.row(y).begin(),
                               [](auto a, auto b) { return a & ~b; });
}

void eraseBitmap(Bitmap& bits, const Bitmap& unwanted, Point at) {
    const Box part = intersection(bits.box(), unwanted.box().moved(at));
    for (int y = part.y; y < part.bottom(); ++y)
        for (int x = part.x / 64 * 64; x < part.right(); x += 64)
            bits.row(y)[x / 64] &= ~unwanted.word(Point{x, y} - at);
}

Bitmap inverted(Bitmap bits) {
    for (int y = 0; y < bits.height() && bits.width() > 0; ++y) {
        const std::span<std::uint64_t> row = bits.row(y);
        for (std::uint64_t& word : row)
            word = ~word;
        row.back() &= detail::bitsThrough(bits.width() - 1);
    }
    return bits;
}

Bitmap erodeBySquare(Bitmap bits, int side) {
    for (int covered = 1; covered < side; covered *= 2) {
        const int by = std::min(covered, side - covered);
        for (const Point move : {Point{by, 0}, Point{0, by}})
            intersectBitmap(bits, cropped(bits, bits.box().moved(move)));
    }
    return bits;
}

Bitmap dilateBySquare(Bitmap starts, int side) {
    for (int covered = 1; covered < side; covered *= 2) {
        const int by = std::min(covered, side - covered);
        for (const Point move : {Point{by, 0}, Point{0, by}})
            starts.draw(starts, move);
    }
    return starts;
}

Bitmap grown(const Bitmap& bits, int by) {
    const Bitmap padded = cropped(bits, {0, 0, bits.width() + by, bits.height() + by});
    return cropped(dilateBySquare(padded, 2 * by + 1), bits.box().moved({by, by}));
}

} // namespace hitscope
