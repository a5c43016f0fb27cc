// Which cells a line may touch as it crosses a tile of 8 x 8. `u` runs along the line's longer axis
// and `v` across it.
#pragma once

#include <array>
#include <cstdint>

namespace hitscope::detail {

/// The cells that a line may touch in the tile that holds its lowest v, and in the next.
using Footprint = std::array<std::uint64_t, 2>;

// Slopes from -1 to 1 are quantised to 1/32, and the lowest v to a quarter of a cell.
constexpr int slopeBits = 5, levelBits = 2;
constexpr int slopeClasses = 2 << slopeBits, levelClasses = 8 << levelBits;
using FootprintRow = std::array<Footprint, levelClasses>;

/// Fixed point has 32 bits of fraction. The margin is more than its error over the longest map.
constexpr std::int64_t fixedOne = std::int64_t{1} << 32, margin = fixedOne >> 9;

constexpr FootprintRow makeFootprintRow(bool steep, int slopeClass) {
    constexpr std::int64_t slopeStep = fixedOne >> slopeBits, levelStep = fixedOne >> levelBits;
    const bool falls = slopeClass < slopeClasses / 2;
    const int rise = falls ? slopeClasses / 2 - 1 - slopeClass : slopeClass - slopeClasses / 2;
    FootprintRow row{};
    for (int level = 0; level < levelClasses; ++level)
        for (int step = 0; step < 8; ++step) {
            const std::int64_t low = level * levelStep + step * rise * slopeStep;
            const std::int64_t high =
                (level + 1) * levelStep + (step + 1) * (rise + 1) * slopeStep + 2 * margin;
            const int u = falls ? 7 - step : step;
            for (std::int64_t v = low >> 32; v <= high >> 32 && v < 16; ++v) {
                const std::int64_t bit = steep ? u * 8 + (v & 7) : (v & 7) * 8 + u;
                row[level][v >> 3] |= std::uint64_t{1} << bit;
            }
        }
    return row;
}

template <bool Steep>
constexpr std::array<FootprintRow, slopeClasses> makeFootprints() {
    std::array<FootprintRow, slopeClasses> rows{};
    for (int slopeClass = 0; slopeClass < slopeClasses; ++slopeClass)
        rows[slopeClass] = makeFootprintRow(Steep, slopeClass);
    return rows;
}

template <bool Steep>
inline constexpr auto footprints = makeFootprints<Steep>();

} // namespace hitscope::detail
