#include <hitscope/pixel/detail/mask_layout.h>

#include <array>
#include <bit>

namespace hitscope::detail {
namespace {

struct RowSpans {
    int left = mostSpanned;
    int right = 0;
    int runLeft = 0;
    int runRight = 0;
};

using SpannedRow = std::array<std::uint64_t, 4>;

RowSpans spansOf(const SpannedRow& words, int width) {
    RowSpans row;
    int from = -1;
    // The row ends short of its last word's end, so every run does.
    for (int x = 0; x <= width; x += 64)
        for (std::uint64_t turns = words[x >> 6] ^ (words[x >> 6] << 1 | (from >= 0 ? 1 : 0));
             turns != 0; turns &= turns - 1) {
            const int at = x + std::countr_zero(turns);
            if (from < 0) {
                row.left = std::min(row.left, from = at);
                continue;
            }
            if (at - from > row.runRight - row.runLeft) {
                row.runLeft = from;
                row.runRight = at;
            }
            row.right = at;
            from = -1;
        }
    return row;
}

std::ptrdiff_t columnRowsFor(const Box& bounds) {
    return std::ptrdiff_t{(bounds.width + columnWidth - 1) / columnWidth + 2} *
           columnPitchFor(bounds.height);
}

} // namespace

std::size_t spannedBytesFor(const Box& bounds) {
    return sizeof(std::uint16_t) * columnRowsFor(bounds) +
           spanPhases * spanPlanes * spanPitchFor(bounds.height) + spanOverrun;
}

void storeColumnsAndSpans(const Bitmap& bits, MaskLayout& layout, void* room) {
    const Box bounds = layout.bounds;
    const std::ptrdiff_t columnPitch = columnPitchFor(bounds.height);
    const int pitch = spanPitchFor(bounds.height);
    std::uint16_t* const columns = static_cast<std::uint16_t*>(room) + columnPitch;
    auto* const spans =
        reinterpret_cast<std::uint8_t*>(columns - columnPitch + columnRowsFor(bounds));
    std::array<RowSpans, spanPhases> band;
    for (int y = bounds.height - 1; y >= 0; --y) {
        SpannedRow words{};
        for (int x = 0; x < bounds.width; x += 64)
            words[x >> 6] = bits.word(bounds.topLeft() + Point{x, y});
        for (int x = 0; x < bounds.width; x += columnWidth)
            columns[(x >> 4) * columnPitch + y] =
                static_cast<std::uint16_t>(words[x >> 6] >> (x & 63));
        const RowSpans row = band[y & 3] = spansOf(words, bounds.width);
        const auto put = [&](SpanPlane plane, int edge) {
            spans[spanIndexOf(y, pitch) + plane * pitch] = static_cast<std::uint8_t>(edge);
        };
        put(RunLeft, row.runLeft);
        put(RunRight, row.runRight);
        put(BandLeft, std::min({band[0].left, band[1].left, band[2].left, band[3].left}));
        put(BandRight, std::max({band[0].right, band[1].right, band[2].right, band[3].right}));
    }
    layout.columns = columns;
    layout.spans = spans;
}

} // namespace hitscope::detail
