#pragma once

#include <hitscope/formats/export/map_writer.h>

namespace hitscope {

extern const MapWriter obstacleMaskWriter;
extern const MapWriter mapPictureWriter;

} // namespace hitscope
