#pragma once

#include <hitscope/scene/art.h>

namespace hitscope {

/// The cells of a plain strip or grid of frames, when they are evident: figures of about one size,
/// evenly spaced, with clear borders between them. A name such as "run (32x32)" or "run_strip6"
/// may tell them too. The image is Format_ARGB32.
std::optional<Grid> detectSheetCells(const QImage& sheet, const QString& name = {});

} // namespace hitscope
