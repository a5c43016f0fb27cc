#pragma once

#include <hitscope/formats/export/engine_writers.h>
#include <hitscope/formats/export/shape_writer.h>

namespace hitscope::unity {

extern const ShapeWriter metaWriter;

QByteArray withShapes(const QByteArray& text, const QString& path, NewShapes& shapes);

} // namespace hitscope::unity
