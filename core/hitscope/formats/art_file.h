#pragma once

#include <hitscope/scene/art.h>
#include <hitscope/scene/progress.h>

namespace hitscope {

/// The frames of an image, animation or atlas, told apart by content. Throws InputError.
Art readArt(const QString& path, const Progress& progress = {});

} // namespace hitscope
