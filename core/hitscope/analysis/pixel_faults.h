#pragma once

#include <hitscope/analysis/art_fault.h>

namespace hitscope {

/// What is empty, opaque, stray, hazy or thin in one frame (Format_ARGB32). docs/audit.md has the
/// rules.
PixelFaults findPixelFaults(const QImage& frame, int threshold, int stride);

} // namespace hitscope
