#pragma once

#include <hitscope/formats/level/level.h>
#include <hitscope/raster/prepared_scene.h>

namespace hitscope {

/// The art of the sprites that are not hidden, back to front, as Format_ARGB32. Where only one
/// sprite shows, its RGBA is exact. Open doors are left out.
QImage flatten(const PreparedScene& scene, const Box& area, const Progress& progress = {});
/// The same as a PNG, without holding all its pixels at once. `area` must not be empty.
QByteArray flattenToPng(const PreparedScene& scene, const Box& area, const Progress& progress = {});
/// The bounding box of the sprites that are not hidden.
Box shownBounds(const PreparedScene& scene);

/// What a player sees of a level: its tiles, images and tile objects. Its shapes count only when it
/// has nothing else.
Scene collectLevelArt(const Level& level);

} // namespace hitscope
