#pragma once

#include <hitscope/analysis/art_fault.h>

namespace hitscope {

/// Finds the stray specks and thin parts of a frame. `visible` holds the solid pixels that are
/// opaque enough to see.
PixelFaults findPartFaults(const QImage& frame, const Bitmap& solid, const Bitmap& visible,
                           int stride);

} // namespace hitscope
