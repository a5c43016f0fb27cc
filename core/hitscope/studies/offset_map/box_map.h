#pragma once

#include <hitscope/studies/offset_map/sampled_map.h>

namespace hitscope {

/// For a game that tests only boxes. The scan is of the same frames.
OffsetMap mapBoxTest(const StrideScan& scan, const std::vector<Raster>& framesOfA,
                     const std::vector<Raster>& framesOfB, const Progress& progress = {});

} // namespace hitscope
