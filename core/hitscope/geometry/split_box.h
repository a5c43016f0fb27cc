#pragma once

#include <hitscope/pixel/geometry.h>

#include <utility>

namespace hitscope {

/// Cuts the longer side of `area` near its middle, on a multiple of `unit` from its start.
constexpr std::pair<Box, Box> splitBox(const Box& area, int unit = 1) {
    const int longerSide = std::max(area.width, area.height);
    const int unitCount = (longerSide + unit - 1) / unit;
    const int cut = unitCount / 2 * unit;
    if (area.width >= area.height)
        return {{area.x, area.y, cut, area.height},
                {area.x + cut, area.y, area.width - cut, area.height}};
    return {{area.x, area.y, area.width, cut},
            {area.x, area.y + cut, area.width, area.height - cut}};
}

} // namespace hitscope
