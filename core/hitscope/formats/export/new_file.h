#pragma once

#include <hitscope/formats/export/engine_writers.h>
#include <hitscope/formats/export/shape_export.h>

namespace hitscope {

/// The frames that a new file is to show. Where the engine cannot load them as they are, this gives
/// `exported` a sheet of them. `art` is null when there is none.
NewFile newFileFor(const ShapeExport& request, const Art* art, const NewShapes& shapes,
                   ExportedShapes& exported);

/// Whether the image is a sheet that this export made, and so may be made again.
bool isSheetOfExport(const QString& image, const QString& exportPath);

} // namespace hitscope
