#include <hitscope/pixel/sight.h>

#include <hitscope/pixel/detail/ray_kernel.h>
#include <hitscope/pixel/detail/words.h>

namespace hitscope {
namespace {

/// Appends the tiles of one block that are not blank, and tells which those are.
std::uint64_t storeBlock(const Bitmap& bits, int column, int row,
                         std::vector<std::uint64_t>& tiles) {
    std::array<std::uint64_t, 64> kept{};
    std::uint64_t occupied = 0;
    int count = 0;
    for (int tileRow = 0; tileRow < 8; ++tileRow) {
        const int top = 64 * row + 8 * tileRow;
        detail::ByteSquare square{};
        std::uint64_t seen = 0;
        for (int i = 0; i < 8; ++i) {
            square[i] = top + i < bits.height() ? bits.row(top + i)[column] : 0;
            seen |= square[i];
        }
        if (seen == 0)
            continue;
        occupied |= std::uint64_t{detail::occupiedBytes(seen)} << (8 * tileRow);
        detail::transposeBytes(square);
        for (const std::uint64_t tile : square) {
            kept[count] = tile;
            count += tile != 0 ? 1 : 0;
        }
    }
    tiles.insert(tiles.end(), kept.begin(), kept.begin() + count);
    return occupied;
}

} // namespace

SightMap::SightMap(Bitmap obstacles) : cast_(detail::bestRayKernel()) {
    layout_.bits = std::move(obstacles);
    layout_.columns = (bits().width() + 63) / 64;
    layout_.rows = (bits().height() + 63) / 64;
    layout_.blocks.resize(layout_.blockIndex(layout_.columns + 1, layout_.rows + 1) + 1);
    layout_.tilesBefore.resize(layout_.blocks.size());
    layout_.tiles.push_back(0);
    for (int row = 0; row < layout_.rows; ++row)
        for (int column = 0; column < layout_.columns; ++column) {
            const std::ptrdiff_t block = layout_.blockIndex(column, row);
            layout_.tilesBefore[block] = static_cast<std::uint32_t>(layout_.tiles.size() - 1);
            layout_.blocks[block] = storeBlock(bits(), column, row, layout_.tiles);
        }
    layout_.tiles.shrink_to_fit();
}

std::size_t SightMap::bytes() const {
    return sizeof(SightMap) - sizeof(Bitmap) + bits().bytes() +
           std::span(layout_.blocks).size_bytes() + std::span(layout_.tilesBefore).size_bytes() +
           std::span(layout_.tiles).size_bytes();
}

} // namespace hitscope
