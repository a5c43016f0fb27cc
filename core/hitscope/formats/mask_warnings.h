#pragma once

#include <hitscope/base/problem.h>
#include <hitscope/scene/scene.h>

namespace hitscope {

/// Warns of masks that no longer match their sprite's art.
Problems collectMaskWarnings(const Scene& scene);

} // namespace hitscope
