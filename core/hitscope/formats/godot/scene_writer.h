#pragma once

#include <hitscope/formats/export/engine_writers.h>
#include <hitscope/formats/export/shape_writer.h>

namespace hitscope::godot {

extern const ShapeWriter godot3Writer;
extern const ShapeWriter godot4Writer;

QByteArray writeNewScene(const NewFile& file, int version, NewShapes& shapes);
QByteArray withShapes(const QByteArray& text, const QString& path, NewShapes& shapes);

} // namespace hitscope::godot
