#include <hitscope/pixel/mask.h>

#include <hitscope/pixel/detail/mask_layout.h>
#include <hitscope/pixel/detail/words.h>

namespace hitscope {
namespace {

using namespace detail;

constexpr std::size_t vectorBytes = 32;
alignas(vectorBytes) constexpr std::array<std::uint16_t, 48> blankRows{};
constexpr std::array<std::uint8_t, spanOverrun> blankSpans{};

/// One zeroed block that starts on a vector boundary, and then room for the columns and spans.
struct MaskStorage {
    MaskStorage(std::size_t wanted, const MaskLayout& layout)
        : bytes(wanted + (layout.kind == Huge ? 0 : spannedBytesFor(layout.bounds)) + vectorBytes),
          owner(std::make_shared<std::byte[]>(bytes)), start(owner.get()) {
        std::size_t space = bytes;
        spanStorage =
            static_cast<std::byte*>(std::align(vectorBytes, wanted, start, space)) + wanted;
    }

    std::size_t bytes;
    std::shared_ptr<std::byte[]> owner;
    void* start;
    void* spanStorage = nullptr;
};

/// Copies the 64 columns from `x` on, within the rows of `bounds`.
template <class Row>
void copyStrip(const Bitmap& bits, int x, const Box& bounds, Row* out) {
    const std::size_t pitch = bits.row(0).size(), index = x >> 6;
    const std::uint64_t* words = bits.row(bounds.y).data() + index;
    const bool hasNext = index + 1 < pitch;
    for (int y = 0, height = bounds.height; y < height; ++y)
        out[y] = static_cast<Row>(
            joinWords(words[y * pitch], hasNext ? words[y * pitch + 1] : 0, x & 63));
}

template <class Row>
MaskStorage storeSmall(const Bitmap& bits, MaskLayout& layout) {
    constexpr int side = 8 * sizeof(Row), padding = std::min(side, rowsAtOnce);
    MaskStorage storage(sizeof(Row) * (side + 2 * padding), layout);
    Row* const rows = static_cast<Row*>(storage.start) + padding;
    copyStrip(bits, layout.bounds.x, layout.bounds, rows);
    layout.rows = rows;
    return storage;
}

MaskStorage storeLarge(const Bitmap& bits, MaskLayout& layout) {
    const Box bounds = layout.bounds;
    const std::ptrdiff_t strips = (bounds.width + 63) / 64, cellStrips = (strips + 3) / 4;
    const std::ptrdiff_t cellRows = (bounds.height + cellHeight - 1) / cellHeight;
    const std::ptrdiff_t pitch = cellRows * cellHeight + rowsAtOnce,
                         cellPitch = cellRows + cellRowsAtOnce;
    const std::size_t words = (strips + 2) * pitch + rowsAtOnce;
    const std::size_t anyWords = cellStrips * cellPitch,
                      nearWords = (cellStrips + 2) * cellPitch + cellRowsAtOnce;
    MaskStorage storage(
        words * sizeof(std::uint64_t) + (anyWords + nearWords) * sizeof(std::uint32_t), layout);
    auto* const block = static_cast<std::uint64_t*>(storage.start);
    std::uint64_t* const rows = block + rowsAtOnce + pitch;
    auto* const any = reinterpret_cast<std::uint32_t*>(block + words);
    std::uint32_t* const nearby = any + anyWords + cellRowsAtOnce + cellPitch;

    for (int strip = 0; strip < strips; ++strip) {
        std::uint64_t* const column = rows + strip * pitch;
        copyStrip(bits, bounds.x + 64 * strip, bounds, column);
        for (int cellRow = 0; cellRow < cellRows; ++cellRow) {
            std::uint64_t seen = 0;
            for (int y = 0; y < cellHeight; ++y)
                seen |= column[cellRow * cellHeight + y];
            any[strip / 4 * cellPitch + cellRow] |= occupiedBytes(seen) << (strip % 4 * 8);
        }
    }
    for (int strip = 0; strip < cellStrips; ++strip)
        for (int cellRow = 0; cellRow < cellRows; ++cellRow) {
            const std::ptrdiff_t at = strip * cellPitch + cellRow;
            for (const std::ptrdiff_t to : {at - 1, at}) {
                nearby[to] |= any[at] | any[at] >> 1;
                nearby[to - cellPitch] |= any[at] << 31;
            }
        }

    layout.rows = rows;
    layout.stripPitch = static_cast<int>(pitch);
    layout.cellPitch = static_cast<int>(cellPitch);
    layout.anyCells = any;
    layout.nearCells = nearby;
    return storage;
}

MaskKind chooseMaskKind(const Box& bounds) {
    const int side = std::max(bounds.width, bounds.height);
    if (side <= 16)
        return Rows16;
    if (side <= 32)
        return Rows32;
    if (side <= 64)
        return Rows64;
    return side <= maxSpannedSide ? Strips : Huge;
}

/// `x` is from -63 up to the width of the bounds, and `y` is within them.
std::uint64_t readStoredWord(const MaskLayout& layout, int x, int y) {
    if (layout.kind >= Strips) {
        const auto* word = static_cast<const std::uint64_t*>(layout.rows) +
                           std::ptrdiff_t{x >> 6} * layout.stripPitch + y;
        return joinWords(word[0], word[layout.stripPitch], x & 63);
    }
    std::uint64_t row = 0;
    if (layout.kind == Rows16)
        row = static_cast<const std::uint16_t*>(layout.rows)[y];
    else if (layout.kind == Rows32)
        row = static_cast<const std::uint32_t*>(layout.rows)[y];
    else
        row = static_cast<const std::uint64_t*>(layout.rows)[y];
    return x < 0 ? row << -x : row >> x;
}

} // namespace

Mask::Mask() {
    layout_.against = pairKernelsFor(Rows16);
    layout_.rows = &blankRows[16];
    layout_.spans = blankSpans.data();
}

Mask::Mask(const Bitmap& bits) : width_(bits.width()), height_(bits.height()) {
    layout_.bounds = bits.bounds();
    const MaskKind kind = chooseMaskKind(layout_.bounds);
    layout_.kind = kind;
    layout_.against = pairKernelsFor(kind);
    layout_.rows = &blankRows[16];
    layout_.spans = blankSpans.data();
    if (layout_.bounds.empty())
        return;
    constexpr std::array store{storeSmall<std::uint16_t>, storeSmall<std::uint32_t>,
                               storeSmall<std::uint64_t>, storeLarge, storeLarge};
    MaskStorage storage = store[kind](bits, layout_);
    if (kind != Huge)
        storeColumnsAndSpans(bits, layout_, storage.spanStorage);
    storageBytes_ = storage.bytes;
    storage_ = std::move(storage.owner);
}

std::uint64_t Mask::word(Point start) const {
    const Box& solid = layout_.bounds;
    if (start.y < solid.y || start.y >= solid.bottom() || start.x <= solid.x - 64 ||
        start.x >= solid.right())
        return 0;
    return readStoredWord(layout_, start.x - solid.x, start.y - solid.y);
}

Bitmap Mask::toBitmap() const {
    Bitmap bits(width_, height_);
    const Box solid = layout_.bounds;
    for (int x = solid.x & ~63; x < solid.right(); x += 64)
        for (int y = 0; y < solid.height; ++y)
            bits.row(solid.y + y)[x >> 6] = readStoredWord(layout_, x - solid.x, y);
    return bits;
}

} // namespace hitscope
