#pragma once

#include <hitscope/raster/prepared_scene.h>

namespace hitscope::gui {

/// The frontmost sprite that is drawn at this point, or within a few pixels of the view of it. An
/// empty part of a sprite's box does not count. Locked sprites are passed over unless `evenLocked`.
std::optional<int> findSpriteAt(const PreparedScene& scene, Vec2 world, double zoom,
                                bool evenLocked = false);

/// The pieces, and the unlocked sprites that are drawn, in `area`.
QStringList findObjectsDrawnIn(const PreparedScene& scene, const Box& area);

} // namespace hitscope::gui
