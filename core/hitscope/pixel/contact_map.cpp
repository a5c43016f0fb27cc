// The contact map is a Minkowski sum: `a` drawn once for each solid pixel of `b` rotated by 180°.
// Three things make that cheap:
// - A whole vertical run of `b` is one or two draws of a stamp, which is `a` dilated downward.
// - Bits are kept in columns one byte wide, so a move by any rows and by whole bytes only changes
//   an address. The draws are sorted by x % 8, and the map itself is shifted by one bit between
//   those eight groups.
// - A stamp lists only its pieces of 32 rows that are not blank.
#include <hitscope/pixel/detail/words.h>
#include <hitscope/pixel/mask.h>

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitscope/pixel/contact_map.cpp"
#include <hwy/foreach_target.h>

#include <hitscope/pixel/detail/lanes-inl.h>

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

using Byte = std::uint8_t;
constexpr int pieceRows = 32;

/// Pixel (x, y) is bit x % 8 of byte x / 8 * pitch + y. There is a blank column before the first
/// and after the last.
class ByteColumns {
public:
    ByteColumns(int width, std::ptrdiff_t pitch)
        : pitch_(pitch), size_((width + 63) / 64 * 8 * pitch), bytes_(size_ + 2 * pitch) {}

    Byte* data() { return bytes_.data() + pitch_; }
    std::ptrdiff_t size() const { return size_; }
    std::ptrdiff_t toByteIndex(int x, int y) const { return (x >> 3) * pitch_ + y; }

    void copyFrom(const Bitmap& bits) {
        for (int x = 0; x < bits.width(); x += 64)
            for (int y = 0; y < bits.height(); y += 8) {
                ByteSquare square{};
                for (int i = 0; i < 8; ++i)
                    square[i] = y + i < bits.height() ? bits.row(y + i)[x >> 6] : 0;
                transposeBytes(square);
                for (int i = 0; i < 8; ++i)
                    std::memcpy(data() + toByteIndex(x + 8 * i, y), &square[i], 8);
            }
    }

    /// Copies the pixels of `area`'s size to its place in `bits`. It starts on a word.
    void copyTo(Bitmap& bits, const Box& area) {
        for (int x = 0; x < area.width; x += 64)
            for (int y = 0; y < area.height; y += 8) {
                ByteSquare square{};
                for (int i = 0; i < 8; ++i)
                    std::memcpy(&square[i], data() + toByteIndex(x + 8 * i, y), 8);
                transposeBytes(square);
                for (int i = 0; i < 8 && y + i < area.height; ++i)
                    bits.row(area.y + y + i)[(area.x + x) >> 6] = square[i];
            }
    }

    void shiftRightOnePixel() {
        const Tag<Byte> d;
        Byte* const bytes = data();
        const std::ptrdiff_t pitch = pitch_;
        for (std::ptrdiff_t i = size_ - laneCount<Byte>; i >= 0; i -= laneCount<Byte>) {
            const auto here = hn::LoadU(d, bytes + i);
            hn::StoreU(
                hn::Or(hn::Add(here, here), hn::ShiftRight<7>(hn::LoadU(d, bytes + i - pitch))), d,
                bytes + i);
        }
    }

    /// Adds a copy that lies `rows` lower. No column may overflow.
    void dilateDown(int rows) {
        const Tag<Byte> d;
        Byte* const bytes = data();
        for (std::ptrdiff_t i = size_ - laneCount<Byte>; i >= 0; i -= laneCount<Byte>)
            hn::StoreU(hn::Or(hn::LoadU(d, bytes + i), hn::LoadU(d, bytes + i - rows)), d,
                       bytes + i);
    }

private:
    std::ptrdiff_t pitch_;
    std::ptrdiff_t size_;
    std::vector<Byte> bytes_;
};

class Stamp {
public:
    explicit Stamp(ByteColumns& source) {
        const Tag<Byte> d;
        const Byte* const bytes = source.data();
        for (std::ptrdiff_t i = 0, size = source.size(); i < size;) {
            const std::intptr_t first =
                hn::FindFirstTrue(d, hn::Ne(hn::LoadU(d, bytes + i), hn::Zero(d)));
            if (first < 0) {
                i += laneCount<Byte>;
                continue;
            }
            offsets_.push_back(i + first);
            i += first + pieceRows;
        }
        pieces_.resize(offsets_.size() * pieceRows);
        for (std::size_t piece = 0; piece < offsets_.size(); ++piece)
            std::memcpy(&pieces_[piece * pieceRows], bytes + offsets_[piece], pieceRows);
    }

    void drawOn(Byte* target) const {
        const Tag<Byte> d;
        const Byte* piece = pieces_.data();
        HWY_UNROLL(4)
        for (const std::ptrdiff_t place : offsets_) {
            Byte* const to = target + place;
            for (int i = 0; i < pieceRows; i += laneCount<Byte>)
                hn::StoreU(hn::Or(hn::LoadU(d, to + i), hn::LoadU(d, piece + i)), d, to + i);
            piece += pieceRows;
        }
    }

private:
    std::vector<std::ptrdiff_t> offsets_;
    std::vector<Byte> pieces_;
};

struct VerticalRun {
    Point top;
    int length = 0;
};

/// The vertical runs in `mask`'s solid bounds, rotated by 180°, moved right by `indent`, and
/// grouped by x % 8.
std::array<std::vector<VerticalRun>, 8> findRotatedRuns(const Mask& mask, int indent) {
    const Box solid = mask.bounds();
    std::array<std::vector<VerticalRun>, 8> groups;
    std::array<int, 64> starts{};
    for (int left = solid.x; left < solid.right(); left += 64) {
        std::uint64_t above = 0;
        for (int y = solid.y; y <= solid.bottom(); ++y) {
            const std::uint64_t here = mask.word({left, y});
            for (std::uint64_t begun = here & ~above; begun != 0; begun &= begun - 1)
                starts[std::countr_zero(begun)] = y;
            for (std::uint64_t ended = above & ~here; ended != 0; ended &= ended - 1) {
                const int bit = std::countr_zero(ended),
                          x = indent + solid.right() - 1 - (left + bit);
                groups[x & 7].push_back({{x, solid.bottom() - y}, y - starts[bit]});
            }
            above = here;
        }
    }
    return groups;
}

Bitmap cropToSolidBounds(const Mask& mask) {
    const Box solid = mask.bounds();
    Bitmap bits(solid.width, solid.height);
    for (int x = 0; x < solid.width; x += 64)
        for (int y = 0; y < solid.height; ++y)
            bits.row(y)[x >> 6] = mask.word(solid.topLeft() + Point{x, y});
    return bits;
}

void contactMapKernel(const Mask& a, const Mask& b, Bitmap& map) {
    const Box solidA = a.bounds(), solidB = b.bounds();
    const Point corner =
        solidA.topLeft() + Point{b.width() - solidB.right(), b.height() - solidB.bottom()};
    const int indent = corner.x & 63;
    const Box area{corner.x - indent, corner.y, indent + solidA.width + solidB.width - 1,
                   solidA.height + solidB.height - 1};
    // An odd number of pieces. With a pitch that is a power of two, loads stall on stores to other
    // columns (4K aliasing).
    const std::ptrdiff_t pitch = ((area.height / pieceRows + 1) | 1) * pieceRows;
    const auto groups = findRotatedRuns(b, indent);

    // A run is covered by two draws of any stamp at least half its length. A common length gets its
    // own stamp.
    constexpr int minRunsForOwnStamp = 10, maxExtraStamps = 12;
    std::vector<int> runsOfLength(solidB.height + 1);
    for (const auto& runs : groups)
        for (const VerticalRun& run : runs)
            ++runsOfLength[run.length];
    ByteColumns dilated(solidA.width, pitch);
    dilated.copyFrom(cropToSolidBounds(a));
    std::vector<Stamp> stamps;
    std::vector<int> stampLengths, stampForLength(runsOfLength.size());
    for (int length = 1, dilatedLength = 1, extraStamps = 0; length <= solidB.height; ++length) {
        if (runsOfLength[length] == 0)
            continue;
        const bool isRequired = stamps.empty() || length > 2 * dilatedLength;
        const bool isExtra = !isRequired && runsOfLength[length] >= minRunsForOwnStamp &&
                             extraStamps < maxExtraStamps;
        if (isExtra)
            ++extraStamps;
        if (isRequired || isExtra) {
            for (; dilatedLength < length; dilatedLength = std::min(2 * dilatedLength, length))
                dilated.dilateDown(std::min(dilatedLength, length - dilatedLength));
            stamps.emplace_back(dilated);
            stampLengths.push_back(length);
        }
        stampForLength[length] = static_cast<int>(stamps.size()) - 1;
    }

    ByteColumns columns(area.width, pitch);
    for (int group = 7; group >= 0; --group) {
        for (const VerticalRun& run : groups[group]) {
            const int stamp = stampForLength[run.length], rest = run.length - stampLengths[stamp];
            Byte* const target = columns.data() + columns.toByteIndex(run.top.x, run.top.y);
            stamps[stamp].drawOn(target);
            if (rest > 0)
                stamps[stamp].drawOn(target + rest);
        }
        if (group > 0)
            columns.shiftRightOnePixel();
    }
    columns.copyTo(map, area);
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope {
namespace detail {

HWY_EXPORT(contactMapKernel);

static void fillContactMap(const Mask& a, const Mask& b, Bitmap& map) {
    HWY_DYNAMIC_DISPATCH(contactMapKernel)(a, b, map);
}

} // namespace detail

Bitmap contactMap(const Mask& a, const Mask& b) {
    Bitmap map(a.width() + b.width() - 1, a.height() + b.height() - 1);
    if (!a.bounds().empty() && !b.bounds().empty())
        detail::fillContactMap(a, b, map);
    return map;
}

} // namespace hitscope
#endif
