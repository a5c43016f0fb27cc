#pragma once

#include <hitscope/formats/export/engine_writers.h>
#include <hitscope/formats/export/shape_export.h>

namespace hitscope {

/// An engine's own condition for loading a frame from the image where it is now.
using FrameCheck = bool (*)(const NewFile& file, const Frame& frame);

/// The frames that a new file is to show. Where the engine cannot load them as they are, this gives
/// `exported` a sheet of them, and `shapes` a note. `art` is null when there is none.
NewFile planNewFile(const ShapeExport& request, const Art* art, NewShapes& shapes,
                    ExportedShapes& exported, FrameCheck canLoad = nullptr);

/// Whether the image is a sheet that this export made, and so may be made again.
bool isSheetOfExport(const QString& image, const QString& exportPath);

} // namespace hitscope
