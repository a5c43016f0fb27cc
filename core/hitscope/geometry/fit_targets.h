#pragma once

#include <hitscope/geometry/hit_shape.h>
#include <hitscope/pixel/bitmap.h>

/// Bitmaps derived from the art for a fit to aim at.
namespace hitscope {

// These two take a bitmap whose outermost pixels are clear.

/// With the shortest bridges, `width` wide, that join all its pieces.
Bitmap withPiecesJoined(const Bitmap& bits, int width);
/// With a slit, `width` wide, from outside to each hole of `leastHole` pixels or more.
Bitmap withHolesOpened(const Bitmap& bits, int leastHole, int width);

/// One pixel for each square of `side`, set when at least `least` of that square's are.
Bitmap downsampleBitmap(const Bitmap& bits, int side, int least);
/// The pixels that are no nearer to another of the shapes than to their `own`.
Bitmap selectPixelsNearestShape(const Bitmap& bits, const std::vector<HitShape>& shapes,
                                std::size_t own);

} // namespace hitscope
