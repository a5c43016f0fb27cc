#pragma once

#include <hitscope/formats/export/shape_writer.h>

namespace hitscope {

/// Writes a `.hitboxes` file whose shapes are split into the convex parts that Box2D takes.
extern const ShapeWriter convexWriter;

} // namespace hitscope
