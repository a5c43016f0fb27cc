#pragma once

#include <hitscope/geometry/fit.h>

/// From solid pixels to the closed lines round them.
namespace hitscope {

/// Along the pixel edges: clockwise round each piece and anticlockwise round each hole. Pixels that
/// meet at a corner are one piece, so a ring may touch itself there.
std::vector<Ring> outlinesOf(const Bitmap& solid);

/// Few corners that keep within about `tolerance` of such an outline. Those on the edge of `frame`
/// stay where they are, so that the lines of two pictures meet wherever their pixels do.
Ring fittedOutline(const Ring& outline, const Box& frame, double tolerance);

} // namespace hitscope
