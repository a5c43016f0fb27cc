#pragma once

#include <hitscope/scene/art.h>

namespace hitscope::bench {

/// The sprites and atlases under HITSCOPE_CORPUS; none when that is unset.
std::vector<Art> corpusArt();
std::vector<QImage> corpusFrames();
/// 200 different solid isometric blocks of 100 to 130 px: those of the corpus, and drawn ones, some
/// with trees on them.
std::vector<QImage> isometricTiles();

} // namespace hitscope::bench
