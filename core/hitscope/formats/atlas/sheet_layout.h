#pragma once

#include <hitscope/formats/atlas/atlas.h>

namespace hitscope {

/// Where the frame lies in its atlas or grid. The frames of a file that has neither, such as a GIF,
/// lie in a strip of equal cells, which goes on in further rows past the limit on an image's side.
FramePlace findFramePlace(const Art& art, int frame);
/// `path` for the first page, then "mask-2.png" and so on.
QString maskPagePath(const QString& path, int page);

} // namespace hitscope
