#pragma once

#include <hitscope/geometry/distance_transform.h>
#include <hitscope/geometry/run_regions.h>
#include <hitscope/scene/picture.h>

/// Pixel queries that the searches for art faults share. A frame is a Format_ARGB32 image.
namespace hitscope {

/// Up to this alpha a pixel cannot be told from its background.
constexpr int maxInvisibleAlpha = 24;

inline int longerSide(const Box& box) {
    return std::max(box.width, box.height);
}

inline double ratio(std::int64_t part, std::int64_t whole) {
    return static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(whole, 1));
}

/// The pixels with at least this alpha.
Bitmap solidBits(const QImage& image, int threshold);
int highestAlpha(const QImage& frame, const Bitmap& among);
/// A small square that covers none of `avoided`. Its top-left is a pixel of `wanted`, so the first
/// sample lands there.
Box findProbeBox(const Bitmap& wanted, const Bitmap& avoided);

} // namespace hitscope
