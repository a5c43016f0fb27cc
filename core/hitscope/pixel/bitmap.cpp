#include <hitscope/pixel/bitmap.h>

#include <hitscope/pixel/detail/bitmap_kernels.h>
#include <hitscope/pixel/detail/words.h>

#include <bit>

namespace hitscope {
namespace {

/// The part of `area` within `bitmap`, also where the far edges of `area` overflow an int.
Box clippedTo(const Bitmap& bitmap, const Box& area) {
    const auto clip = [](std::int64_t edge, int size) {
        return static_cast<int>(std::clamp<std::int64_t>(edge, 0, size));
    };
    return Box::fromEdges(clip(area.x, bitmap.width()), clip(area.y, bitmap.height()),
                          clip(std::int64_t{area.x} + area.width, bitmap.width()),
                          clip(std::int64_t{area.y} + area.height, bitmap.height()));
}

} // namespace

Bitmap::Bitmap(int width, int height)
    : width_(std::max(width, 0)), height_(std::max(height, 0)),
      rowWords_((static_cast<std::size_t>(width_) + 63) / 64), words_(rowWords_ * height_) {}

Bitmap Bitmap::fromAlpha(const AlphaView& alpha, int threshold) {
    Bitmap bits(alpha.width, alpha.height);
    if (threshold <= 0)
        bits.fill(bits.box());
    else if (threshold <= 255 && !bits.box().empty())
        detail::packAlpha(alpha, threshold, bits);
    return bits;
}

std::uint64_t Bitmap::word(Point start) const {
    if (start.y < 0 || start.y >= height_ || start.x <= -64 || start.x >= width_ || width_ == 0)
        return 0;
    const auto words = row(start.y);
    if (start.x < 0)
        return words[0] << -start.x;
    const std::size_t index = start.x >> 6;
    return detail::joinWords(words[index], index + 1 < rowWords_ ? words[index + 1] : 0,
                             start.x & 63);
}

void Bitmap::set(Point p, bool value) {
    if (!box().contains(p))
        return;
    std::uint64_t& bits = row(p.y)[p.x >> 6];
    const std::uint64_t bit = std::uint64_t{1} << (p.x & 63);
    bits = value ? bits | bit : bits & ~bit;
}

void Bitmap::fill(const Box& area, bool value) {
    const Box inside = clippedTo(*this, area);
    if (inside.empty())
        return;
    const int first = inside.x >> 6, last = (inside.right() - 1) >> 6;
    const std::uint64_t paint = value ? detail::allBits : 0;
    const std::uint64_t tail = detail::bitsThrough(inside.right() - 1);
    const std::uint64_t head =
        detail::bitsFrom(inside.x) & (first == last ? tail : detail::allBits);
    for (int y = inside.y; y < inside.bottom(); ++y) {
        std::uint64_t* words = row(y).data();
        words[first] ^= (words[first] ^ paint) & head;
        if (first < last) {
            std::fill(words + first + 1, words + last, paint);
            words[last] ^= (words[last] ^ paint) & tail;
        }
    }
}

void Bitmap::draw(const Bitmap& source, Point at) {
    const Box inside = clippedTo(*this, source.box().moved(at));
    if (inside.empty())
        return;
    if (&source == this)
        detail::drawBits(Bitmap(source), at, inside, *this);
    else
        detail::drawBits(source, at, inside, *this);
}

std::int64_t Bitmap::count() const {
    return detail::countBits(words_);
}

Box Bitmap::bounds() const {
    const auto isSet = [](std::uint64_t bits) { return bits != 0; };
    const auto firstSet = std::find_if(words_.begin(), words_.end(), isSet);
    if (firstSet == words_.end())
        return {};
    const auto pastLastSet = std::find_if(words_.rbegin(), words_.rend(), isSet).base();
    const auto top = static_cast<int>((firstSet - words_.begin()) / rowWords_);
    const auto bottom = static_cast<int>((pastLastSet - 1 - words_.begin()) / rowWords_) + 1;
    const auto column = [&](int index) {
        std::uint64_t bits = 0;
        for (int y = top; y < bottom; ++y)
            bits |= row(y)[index];
        return bits;
    };
    int left = 0, right = static_cast<int>(rowWords_) - 1;
    std::uint64_t leftBits = column(left);
    while (leftBits == 0) {
        ++left;
        leftBits = column(left);
    }
    std::uint64_t rightBits = right == left ? leftBits : column(right);
    while (rightBits == 0) {
        --right;
        rightBits = column(right);
    }
    return Box::fromEdges(left * 64 + std::countr_zero(leftBits), top,
                          right * 64 + 64 - std::countl_zero(rightBits), bottom);
}

} // namespace hitscope
