#pragma once

#include <hitscope/pixel/bitmap.h>

#include <memory>
#include <optional>

namespace hitscope {
namespace detail {

struct PairKernels;

/// How a mask keeps the pixels within its solid bounds. It is no part of the interface.
struct MaskLayout {
    /// The kernels for this processor and this kind of mask, indexed by the other mask's kind.
    const PairKernels* against = nullptr;
    const void* rows = nullptr;
    const std::uint8_t* spans = nullptr;
    const std::uint16_t* columns = nullptr;
    Box bounds;
    unsigned kind = 0;
    int stripPitch = 0;
    int cellPitch = 0;
    const std::uint32_t* anyCells = nullptr;
    const std::uint32_t* nearCells = nullptr;
};

struct PairKernels {
    bool (*overlaps)(const MaskLayout&, const MaskLayout&, Point offset);
    std::int64_t (*area)(const MaskLayout&, const MaskLayout&, Point offset);
    /// x is negative when there is no contact.
    Point (*first)(const MaskLayout&, const MaskLayout&, Point offset);
};

} // namespace detail

/// A sprite's solid pixels, arranged for fast tests against other masks. It never changes, so
/// threads can share it, and copies share their pixels.
class Mask {
public:
    Mask();
    explicit Mask(const Bitmap& bits);
    /// Solid where alpha >= threshold.
    static Mask fromAlpha(const AlphaView& alpha, int threshold) {
        return Mask(Bitmap::fromAlpha(alpha, threshold));
    }

    int width() const { return width_; }
    int height() const { return height_; }
    Box box() const { return {0, 0, width_, height_}; }
    /// The smallest box round the solid pixels; empty when there are none.
    Box bounds() const { return layout_.bounds; }
    /// False outside the mask.
    bool solid(Point p) const { return (word(p) & 1) != 0; }
    /// The 64 pixels from `start` rightward, lowest bit first; zero outside the mask.
    std::uint64_t word(Point start) const;
    Bitmap toBitmap() const;
    std::size_t bytes() const { return sizeof(Mask) + storageBytes_; }

private:
    friend bool overlaps(const Mask& a, const Mask& b, Point offset);
    friend std::int64_t overlapArea(const Mask& a, const Mask& b, Point offset);
    friend std::optional<Point> firstContact(const Mask& a, const Mask& b, Point offset);

    detail::MaskLayout layout_;
    int width_ = 0;
    int height_ = 0;
    std::size_t storageBytes_ = 0;
    std::shared_ptr<const void> storage_;
};

// In each test, `offset` is where the top-left of `b` lies in the pixels of `a`.

/// Whether any pixel is solid in both.
inline bool overlaps(const Mask& a, const Mask& b, Point offset) {
    return a.layout_.against[b.layout_.kind].overlaps(a.layout_, b.layout_, offset);
}

/// How many pixels are solid in both.
inline std::int64_t overlapArea(const Mask& a, const Mask& b, Point offset) {
    return a.layout_.against[b.layout_.kind].area(a.layout_, b.layout_, offset);
}

/// The first such pixel in reading order, in the pixels of `a`.
inline std::optional<Point> firstContact(const Mask& a, const Mask& b, Point offset) {
    const Point first = a.layout_.against[b.layout_.kind].first(a.layout_, b.layout_, offset);
    return first.x < 0 ? std::nullopt : std::optional(first);
}

/// `overlaps` at every offset at once: pixel (x, y) answers for offset (x - b.width() + 1, y -
/// b.height() + 1).
Bitmap contactMap(const Mask& a, const Mask& b);

} // namespace hitscope
