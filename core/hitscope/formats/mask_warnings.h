#pragma once

#include <hitscope/base/problem.h>
#include <hitscope/scene/scene.h>

namespace hitscope {

/// Of masks that no longer go with their sprite's art.
Problems maskWarnings(const Scene& scene);

} // namespace hitscope
