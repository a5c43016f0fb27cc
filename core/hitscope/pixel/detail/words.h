#pragma once

#include <array>
#include <cstdint>

namespace hitscope::detail {

constexpr std::uint64_t allBits = ~std::uint64_t{0};

/// The bits of the word that holds pixel `x`, from that pixel rightward.
constexpr std::uint64_t bitsFrom(int x) {
    return allBits << (x & 63);
}

/// The bits of the word that holds pixel `x`, up to and including that pixel.
constexpr std::uint64_t bitsThrough(int x) {
    return allBits >> (~x & 63);
}

/// The 64 bits that start `shift` bits into `low` and go on in `high`. The shift is 0 to 63.
constexpr std::uint64_t joinWords(std::uint64_t low, std::uint64_t high, int shift) {
    // Two shifts, because one by 64 is undefined.
    return (low >> shift) | ((high << 1) << (63 - shift));
}

/// Bit i is set where byte i is not zero.
constexpr unsigned occupiedBytes(std::uint64_t word) {
    constexpr std::uint64_t lowSeven = 0x7F7F7F7F7F7F7F7F;
    const std::uint64_t tops = (((word & lowSeven) + lowSeven) | word) & ~lowSeven;
    // The product gathers the top bit of each byte into the highest byte.
    return static_cast<unsigned>(tops * 0x0002040810204081 >> 56);
}

/// Sets the pixels `first` to `last` of a row, where first <= last.
inline void setRun(std::uint64_t* row, int first, int last) {
    std::uint64_t bits = bitsFrom(first);
    for (int index = first >> 6; index < last >> 6; ++index, bits = allBits)
        row[index] |= bits;
    row[last >> 6] |= bits & bitsThrough(last);
}

using ByteSquare = std::array<std::uint64_t, 8>;

/// Swaps byte i of word j with byte j of word i. Eight rows of 64 pixels become eight tiles of 8 x
/// 8, and back.
inline void transposeBytes(ByteSquare& words) {
    const auto swapBlocks = [&words](int size, std::uint64_t lowBlocks) {
        for (int i = 0; i < 8; ++i)
            if ((i & size) == 0) {
                const std::uint64_t change =
                    ((words[i] >> (8 * size)) ^ words[i + size]) & lowBlocks;
                words[i] ^= change << (8 * size);
                words[i + size] ^= change;
            }
    };
    swapBlocks(4, 0x00000000FFFFFFFF);
    swapBlocks(2, 0x0000FFFF0000FFFF);
    swapBlocks(1, 0x00FF00FF00FF00FF);
}

} // namespace hitscope::detail
