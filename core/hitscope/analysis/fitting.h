#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/geometry/fit.h>
#include <hitscope/scene/art.h>

#include <map>

namespace hitscope {

namespace limits {
constexpr std::int64_t fittedPixels = std::int64_t{8192} * 8192;
}

/// Throws InputError past the limit.
Bitmap computeSolidBitmap(const Picture& picture, int threshold);
/// With only the pixels whose centres lie in one of the shapes.
PicturePtr clipPictureToShapes(const Picture& picture, const std::vector<HitShape>& shapes);

/// `pictures` and the result go by the frames' indices in `art`, which is null for a picture that
/// has no frames. Along each animation the shapes are kept steady. A frame whose art is too thin
/// for the margin is left out. The result is the same on any number of threads.
std::map<int, std::vector<HitShape>> fitFrames(const std::map<int, PicturePtr>& pictures,
                                               const Art* art, int threshold,
                                               const FitOptions& options,
                                               const Progress& progress = {});

} // namespace hitscope
