#pragma once

#include <hitscope/geometry/fit.h>

/// From solid pixels to the closed lines round them.
namespace hitscope {

/// Along the pixel edges: clockwise round each piece and anticlockwise round each hole. Pixels that
/// meet at a corner are one piece, so a ring may touch itself there.
std::vector<Ring> tracePixelOutlines(const Bitmap& solid);

/// Along the pixel edges round the largest piece, clockwise. Where two pixels meet only at a
/// corner, one is added beside them if the outline `mayGrow`, and one of them is dropped if not, so
/// that the ring never touches itself.
Ring traceLargestOutline(Bitmap bits, bool mayGrow);
/// The pixel corners at which solid and clear pixels meet.
Ring findBoundaryPoints(const Bitmap& bits);
/// The convex hull of the solid pixels, as squares.
Ring computeSolidHull(const Bitmap& bits);

/// Douglas and Peucker's method. The ends stay, and may be the same point.
std::vector<Vec2> simplifyPath(const std::vector<Vec2>& path, double tolerance);
/// Few corners that keep within about `tolerance` of a traced outline. Those on the edge of `frame`
/// stay where they are, so that the lines of two pictures meet wherever their pixels do.
Ring simplifyOutline(const Ring& outline, const Box& frame, double tolerance);
/// The same with the corners moved from the pixel staircase to the true edge, where fewer are
/// needed. It takes many times as long.
Ring fitOutline(const Ring& outline, const Box& frame, double tolerance);

} // namespace hitscope
