#pragma once

#include <hitscope/collision/pair.h>

namespace hitscope {

/// The two nearest solid pixels of sprites that do not touch.
struct Clearance {
    Point ofA{};
    Point ofB{};
    /// The free distance between the two pixels' squares: 0 for neighbours.
    double distance = 0;
};

/// False when both are larger than 4096×4096.
bool canMeasureClearance(const Raster& a, const Raster& b);
/// Nothing when a sprite has no solid pixel. Throws InputError when it cannot be measured.
std::optional<Clearance> clearance(const Raster& a, const Raster& b, const Progress& progress = {});

/// How to separate overlapping sprites: the minimum translation vector and the contact normal.
struct Separation {
    /// The shortest whole-pixel move of B after which they do not touch.
    Point move{};
    /// The unit direction, from A toward B, in which the overlap shrinks fastest.
    Vec2 normal{};
};

/// Nothing when the smaller sprite has a side, or the move a length, of more than 2,048 px.
std::optional<Separation> parting(const Raster& a, const Raster& b, const Progress& progress = {});

/// Of all moves of B at which the boxes meet and the pixels do not, the first with the widest gap.
struct WidestGap {
    Point move{};
    double distance = 0;
};

/// Nothing when there is no such move, or one of the two has no solid pixel.
std::optional<WidestGap> findWidestGapWithinBoxes(const Raster& a, const Raster& b,
                                                  const Progress& progress = {});
/// The same among the moves that are `wanted`, given those that touch. Both bitmaps count moves
/// from their top-left.
std::optional<WidestGap> findWidestGapAmong(const Bitmap& wanted, const Bitmap& contacts,
                                            const Progress& progress = {});

} // namespace hitscope
