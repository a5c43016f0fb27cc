#pragma once

#include <hitscope/pixel/geometry.h>

#include <cstddef>
#include <span>
#include <vector>

namespace hitscope {

/// Where an image keeps its alpha bytes. For RGBA bytes, `first` is `pixels + 3` and `pixelStride`
/// is 4.
struct AlphaView {
    const std::uint8_t* first = nullptr;
    int width = 0;
    int height = 0;
    int pixelStride = 1;
    std::ptrdiff_t rowStride = 0;
};

/// Editable bits, row by row: pixel x of a row is bit x % 64 of its word x / 64. Bits past the
/// width are zero.
class Bitmap {
public:
    Bitmap() = default;
    /// All clear.
    Bitmap(int width, int height);
    /// Set where alpha >= threshold.
    static Bitmap fromAlpha(const AlphaView& alpha, int threshold);

    int width() const { return width_; }
    int height() const { return height_; }
    Box box() const { return {0, 0, width_, height_}; }

    /// False outside the bitmap.
    bool get(Point p) const {
        return box().contains(p) && ((row(p.y)[p.x >> 6] >> (p.x & 63)) & 1) != 0;
    }
    /// The 64 pixels from `start` rightward, lowest bit first; zero outside the bitmap.
    std::uint64_t word(Point start) const;
    std::span<const std::uint64_t> row(int y) const {
        return {words_.data() + y * rowWords_, rowWords_};
    }
    std::span<std::uint64_t> row(int y) { return {words_.data() + y * rowWords_, rowWords_}; }

    /// Edits are clipped to the bitmap.
    void set(Point p, bool value = true);
    void fill(const Box& area, bool value = true);
    /// Sets every pixel that is set in `source` when its top-left is put on `at`.
    void draw(const Bitmap& source, Point at);

    std::int64_t count() const;
    /// The smallest box round the set pixels; empty when there are none.
    Box bounds() const;
    std::size_t bytes() const { return sizeof(Bitmap) + words_.size() * sizeof(std::uint64_t); }

    friend bool operator==(const Bitmap&, const Bitmap&) = default;

private:
    int width_ = 0;
    int height_ = 0;
    std::size_t rowWords_ = 0;
    std::vector<std::uint64_t> words_;
};

} // namespace hitscope
