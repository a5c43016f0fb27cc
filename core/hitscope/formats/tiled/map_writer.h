#pragma once

#include <hitscope/formats/export/map_writer.h>
#include <hitscope/formats/format.h>

namespace hitscope {

extern const Format tiledMapFormat;

namespace tiled {
/// Copies the map that the scene was imported from, with the scene's walls.
extern const MapWriter mapCopyWriter;
} // namespace tiled

} // namespace hitscope
