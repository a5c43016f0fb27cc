#include <hitscope/pixel/detail/mask_layout.h>

#include <array>
#include <bit>

namespace hitscope::detail {
namespace {

struct RowSpans {
    int left = maxSpannedSide;
    int right = 0;
    int runLeft = 0;
    int runRight = 0;
};

using SpannedRow = std::array<std::uint64_t, 4>;

RowSpans findRowSpans(const SpannedRow& words, int width) {
    RowSpans row;
    int runStart = -1;
    // A row is shorter than its four words, so every run ends in a transition.
    for (int x = 0; x <= width; x += 64)
        for (std::uint64_t transitions =
                 words[x >> 6] ^ (words[x >> 6] << 1 | (runStart >= 0 ? 1 : 0));
             transitions != 0; transitions &= transitions - 1) {
            const int at = x + std::countr_zero(transitions);
            if (runStart < 0) {
                runStart = at;
                row.left = std::min(row.left, runStart);
                continue;
            }
            if (at - runStart > row.runRight - row.runLeft) {
                row.runLeft = runStart;
                row.runRight = at;
            }
            row.right = at;
            runStart = -1;
        }
    return row;
}

std::ptrdiff_t countColumnRows(const Box& bounds) {
    return std::ptrdiff_t{(bounds.width + columnWidth - 1) / columnWidth + 2} *
           columnPitchFor(bounds.height);
}

} // namespace

std::size_t spannedBytesFor(const Box& bounds) {
    return sizeof(std::uint16_t) * countColumnRows(bounds) +
           spanPhases * spanPlanes * spanPitchFor(bounds.height) + spanOverrun;
}

void storeColumnsAndSpans(const Bitmap& bits, MaskLayout& layout, void* room) {
    const Box bounds = layout.bounds;
    const std::ptrdiff_t columnPitch = columnPitchFor(bounds.height);
    const int pitch = spanPitchFor(bounds.height);
    std::uint16_t* const columns = static_cast<std::uint16_t*>(room) + columnPitch;
    auto* const spans =
        reinterpret_cast<std::uint8_t*>(columns - columnPitch + countColumnRows(bounds));
    std::array<RowSpans, spanPhases> band;
    for (int y = bounds.height - 1; y >= 0; --y) {
        SpannedRow words{};
        for (int x = 0; x < bounds.width; x += 64)
            words[x >> 6] = bits.word(bounds.topLeft() + Point{x, y});
        for (int x = 0; x < bounds.width; x += columnWidth)
            columns[(x >> 4) * columnPitch + y] =
                static_cast<std::uint16_t>(words[x >> 6] >> (x & 63));
        const RowSpans row = findRowSpans(words, bounds.width);
        band[y & 3] = row;
        const auto put = [&](SpanPlane plane, int edge) {
            spans[toSpanIndex(y, pitch) + plane * pitch] = static_cast<std::uint8_t>(edge);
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
