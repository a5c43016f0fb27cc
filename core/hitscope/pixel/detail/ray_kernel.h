#pragma once

#include <hitscope/pixel/sight.h>

namespace hitscope::detail {

/// The ray kernel for this processor.
RayKernel bestRayKernel();

} // namespace hitscope::detail
