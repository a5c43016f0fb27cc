#pragma once

#include <hitscope/pixel/bitmap.h>

#include <optional>

namespace hitscope {

/// A sprite's solid pixels, arranged for fast tests against other masks. It never changes, so threads can share it.
class Mask {
public:
    Mask() = default;
    explicit Mask(Bitmap bits) : bits_(std::move(bits)) {}
    /// Solid where alpha >= threshold.
    static Mask fromAlpha(const AlphaView& alpha, int threshold) { return Mask(Bitmap::fromAlpha(alpha, threshold)); }

    int width() const { return bits_.width(); }
    int height() const { return bits_.height(); }
    Box box() const { return bits_.box(); }
    /// False outside the mask.
    bool solid(Point p) const { return bits_.get(p); }
    /// The 64 pixels from `start` rightward, lowest bit first; zero outside the mask.
    std::uint64_t word(Point start) const { return bits_.word(start); }
    Bitmap toBitmap() const { return bits_; }
    std::size_t bytes() const { return bits_.bytes(); }

private:
    Bitmap bits_;
};

// In each test, `offset` is where the top-left of `b` lies in the pixels of `a`.

/// Whether any pixel is solid in both.
bool overlaps(const Mask& a, const Mask& b, Point offset);
/// How many pixels are solid in both.
std::int64_t overlapArea(const Mask& a, const Mask& b, Point offset);
/// The first such pixel in reading order, in the pixels of `a`.
std::optional<Point> firstContact(const Mask& a, const Mask& b, Point offset);
/// `overlaps` at every offset at once: pixel (x, y) answers for offset (x - b.width() + 1, y - b.height() + 1).
Bitmap contactMap(const Mask& a, const Mask& b);

} // namespace hitscope
