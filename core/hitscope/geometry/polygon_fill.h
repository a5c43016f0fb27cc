#pragma once

#include <hitscope/geometry/vec2.h>
#include <hitscope/pixel/bitmap.h>

#include <functional>

/// Scanline polygon fill by the even-odd rule. A pixel is inside when its sample point is.
namespace hitscope {

/// From a pixel's top-left corner to its sample point, on both axes. It is just short of the
/// centre, as for sprites, so that a band of thickness n covers n pixels wherever it lies.
constexpr double pixelSampleOffset = 0.5 - 1e-7;

/// The first column of `area` whose sample point is at or right of `x`. It is counted from the
/// area's left edge, and clamped to between 0 and the area's width.
inline int firstSampledColumn(double x, const Box& area) {
    const double column = std::ceil(x - pixelSampleOffset) - area.x;
    return static_cast<int>(std::clamp<double>(column, 0, area.width));
}

/// Calls `visit(y, from, to)` for each span of pixels of `area` that is inside the polygon, in
/// reading order. All three count from the area's top-left, and `to` is one past the last pixel.
/// The polygon may cross itself.
void forEachPolygonSpan(std::span<const Vec2> polygon, const Box& area,
                        const std::function<void(int y, int from, int to)>& visit);

/// A bitmap of `area`, set inside the polygon.
Bitmap fillPolygon(std::span<const Vec2> polygon, const Box& area);

} // namespace hitscope
