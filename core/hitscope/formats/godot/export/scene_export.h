#pragma once

#include <hitscope/formats/export/engine_writers.h>
#include <hitscope/formats/export/map_writer.h>
#include <hitscope/formats/export/shape_writer.h>

namespace hitscope::godot {

extern const ShapeWriter godot3Writer;
extern const ShapeWriter godot4Writer;
extern const MapWriter godotLevelWriter;

QByteArray writeNewScene(const NewFile& file, int version, NewShapes& shapes);

} // namespace hitscope::godot
