#pragma once

#include <hitscope/scene/hitbox.h>

namespace hitscope::unity {

/// Unity fills its rings by the even-odd rule, so a ring within another is a hole in it.
Hitboxes nestRings(const std::vector<HitShape>& rings);

/// An approximation of the physics shape that Unity generates for a sprite that has none.
Hitboxes approximateGeneratedShape(const Picture& sprite);

} // namespace hitscope::unity
