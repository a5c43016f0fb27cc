#pragma once

#include <hitscope/analysis/art_fault.h>

namespace hitscope {

/// Up to this alpha a pixel cannot be told from its background.
constexpr int unseenAlpha = 24;

struct PixelFaults {
    std::vector<ArtFault> faults{};
    /// Specks that can be seen, whether or not they were taken for strays.
    int sparks = 0;
};

/// What is empty, opaque, stray, hazy or thin in one frame (Format_ARGB32). docs/audit.md has the rules.
PixelFaults pixelFaults(const QImage& frame, ArtUse use, int threshold, int stride);

} // namespace hitscope
