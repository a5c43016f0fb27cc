#pragma once

#include <hitscope/geometry/run_regions.h>
#include <hitscope/scene/picture.h>

/// What the searches for faults ask of a frame, which is a Format_ARGB32 image.
namespace hitscope {

/// Up to this alpha a pixel cannot be told from its background.
constexpr int unseenAlpha = 24;

inline int longerSide(const Box& box) {
    return std::max(box.width, box.height);
}

inline double ratio(std::int64_t part, std::int64_t whole) {
    return static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(whole, 1));
}

template <typename Wanted>
Bitmap bitsOfRegions(const RunRegions& regions, const Box& box, const Wanted& wanted) {
    Bitmap bits(box.width, box.height);
    regions.forEachRun(box, [&](const Box& run, int region) {
        if (wanted(region))
            bits.fill(run);
    });
    return bits;
}

/// The pixels with at least this alpha.
Bitmap solidBits(const QImage& image, int threshold);
int highestAlpha(const QImage& frame, const Bitmap& among);
/// How many clear pixels part `box` from the nearest of `bits`, up to `most`.
int gapTo(const Bitmap& bits, const Box& box, int most);
/// A small square that covers none of `avoided`. Its top-left is a pixel of `wanted`, so the first
/// sample lands there.
Box probeOn(const Bitmap& wanted, const Bitmap& avoided);

} // namespace hitscope
