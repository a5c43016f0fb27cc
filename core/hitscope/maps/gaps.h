#pragma once

#include <hitscope/sight/obstacle_layer.h>

#include <array>

namespace hitscope {

constexpr int defaultGapWidth = 2;

namespace limits {
constexpr int gapWidth = 64;
/// Places where two wall pixels face each other across a narrow space.
constexpr int gapPinches = 1'000'000;
} // namespace limits

/// An opening is a gap only if it has a free square of this side at each end. Pixels in such a
/// square are "roomy". The margin is more than rasterisation can add to a wedge or a corridor.
constexpr int roomySquareSide(int width) {
    return width + std::max(3, width / 3);
}

/// An opening that lets sight through a wall. All its points are world pixels.
struct Gap {
    /// A free pixel of the witness, in the middle of the passage.
    Point at{};
    /// The side of the largest square that fits through; 0 for a diagonal crack.
    int width = 0;
    /// A clear line through it, between the wider spaces on its two sides.
    SightLine witness{};
    /// How many pixels near its two ends are seen only through it, from one side and the other.
    std::int64_t exposed = 0;
    /// The cracks that follow each other along a diagonal wall are one finding. 0 when it is no
    /// crack.
    int cracks = 0;
    /// The pixels that close it, in reading order.
    std::vector<Point> seal{};
    /// The wall pixels that face each other where it is narrowest.
    std::array<Point, 2> sides{};

    Box sealBox() const;

    friend bool operator==(const Gap&, const Gap&) = default;
};

/// Some pixels of the world.
struct BitPatch {
    Point at{};
    Bitmap bits{};

    friend bool operator==(const BitPatch&, const BitPatch&) = default;
};

struct GapStudy {
    int maxWidth = defaultGapWidth;
    /// The bounding box of the solid wall pixels; empty when there are none.
    Box walls{};
    /// By `Gap::exposed`, largest first.
    std::vector<Gap> gaps{};
    /// The scene's step, and the wall pixels that it can jump: those in no solid square of that
    /// side. The patches do not overlap.
    int step = 1;
    std::vector<BitPatch> thin{};
    std::int64_t thinPixels = 0;

    friend bool operator==(const GapStudy&, const GapStudy&) = default;
};

/// Every passage at most `maxWidth` wide through which a clear line joins two roomy spaces, by the
/// scene's corner rule. Throws InputError past a limit.
GapStudy findGaps(const PreparedScene& scene, int maxWidth = defaultGapWidth,
                  const Progress& progress = {});
/// The same, for a caller that has the scene's obstacle layer.
GapStudy findGaps(const PreparedScene& scene, const SparseBitmap& walls, int maxWidth,
                  const Progress& progress);

} // namespace hitscope
