#pragma once

#include <hitscope/pixel/bitmap.h>

namespace hitscope {

/// The places of `body`'s top-left at which it lies within the obstacles' bitmap and meets one of
/// them. This is the middle of their `contactMap`, by a method that suits a level and a small body.
Bitmap markBlockedPositions(const Bitmap& obstacles, const Bitmap& body);

} // namespace hitscope
