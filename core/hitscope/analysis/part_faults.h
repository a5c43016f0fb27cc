#pragma once

#include <hitscope/analysis/art_fault.h>

namespace hitscope {

/// The parts of a frame that are stray or thin. `seen` are those of its solid pixels that show.
PixelFaults partFaults(const QImage& frame, const Bitmap& solid, const Bitmap& seen, int stride);

} // namespace hitscope
