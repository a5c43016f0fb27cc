#include <hitscope/pixel/bitmap.h>

#include <bit>

namespace hitscope {

Bitmap::Bitmap(int width, int height)
    : width_(std::max(width, 0)), height_(std::max(height, 0)), rowWords_((static_cast<std::size_t>(width_) + 63) / 64),
      words_(rowWords_ * height_) {}

Bitmap Bitmap::fromAlpha(const AlphaView& alpha, int threshold) {
    Bitmap bits(alpha.width, alpha.height);
    for (int y = 0; y < alpha.height; ++y)
        for (int x = 0; x < alpha.width; ++x)
            if (alpha.first[y * alpha.rowStride + x * alpha.pixelStride] >= threshold)
                bits.set({x, y});
    return bits;
}

std::uint64_t Bitmap::word(Point start) const {
    if (start.y < 0 || start.y >= height_ || start.x <= -64 || start.x >= width_ || width_ == 0)
        return 0;
    const auto words = row(start.y);
    if (start.x < 0)
        return words[0] << -start.x;
    const std::size_t index = start.x >> 6;
    const int shift = start.x & 63;
    const std::uint64_t high = shift != 0 && index + 1 < rowWords_ ? words[index + 1] << (64 - shift) : 0;
    return words[index] >> shift | high;
}

void Bitmap::set(Point p, bool value) {
    if (!box().contains(p))
        return;
    std::uint64_t& bits = row(p.y)[p.x >> 6];
    const std::uint64_t bit = std::uint64_t{1} << (p.x & 63);
    bits = value ? bits | bit : bits & ~bit;
}

namespace {

/// The bits of word `index` that lie in the columns of `area`.
std::uint64_t columnsOf(const Box& area, int index) {
    const int from = std::max(area.x - index * 64, 0);
    const int to = std::min(area.right() - index * 64, 64);
    return (~std::uint64_t{0} << from) & (~std::uint64_t{0} >> (64 - to));
}

} // namespace

void Bitmap::fill(const Box& area, bool value) {
    const Box inside = intersection(area, box());
    for (int y = inside.y; y < inside.bottom(); ++y)
        for (int index = inside.x >> 6; index <= (inside.right() - 1) >> 6; ++index) {
            std::uint64_t& bits = row(y)[index];
            bits = value ? bits | columnsOf(inside, index) : bits & ~columnsOf(inside, index);
        }
}

void Bitmap::draw(const Bitmap& source, Point at) {
    const Box inside = intersection(source.box().moved(at), box());
    for (int y = inside.y; y < inside.bottom(); ++y)
        for (int index = inside.x >> 6; index <= (inside.right() - 1) >> 6; ++index)
            row(y)[index] |= source.word(Point{index * 64, y} - at) & columnsOf(inside, index);
}

std::int64_t Bitmap::count() const {
    std::int64_t total = 0;
    for (const std::uint64_t bits : words_)
        total += std::popcount(bits);
    return total;
}

Box Bitmap::bounds() const {
    Box found;
    for (int y = 0; y < height_; ++y)
        for (int index = 0; index < static_cast<int>(rowWords_); ++index)
            if (const std::uint64_t bits = row(y)[index]; bits != 0)
                found = enclosing(found, Box::fromEdges(index * 64 + std::countr_zero(bits), y,
                                                        index * 64 + 64 - std::countl_zero(bits), y + 1));
    return found;
}

} // namespace hitscope
