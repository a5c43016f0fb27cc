#pragma once

#include <hitscope/geometry/vec2.h>
#include <hitscope/scene/picture.h>

/// A browser draws an image at half its size or less from a smaller copy (a mipmap level), which
/// spreads its soft edge wider.
namespace hitscope {

/// The size of that copy: the frame's, halved for as long as it stays as large as what is drawn.
Point reducedSize(Point frame, Vec2 scale);
/// The copy, as Format_ARGB32.
QImage downsamplePicture(const Picture& picture, Point size);

} // namespace hitscope
