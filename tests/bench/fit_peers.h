#pragma once

#include <hitscope/geometry/coverage.h>

/// The two usual ways to simplify a traced outline.
namespace hitscope::bench {

/// What Douglas-Peucker gives at each epsilon that leaves 3 to `most` corners.
std::vector<Ring> douglasPeucker(const Ring& outline, std::size_t most);
Ring visvalingam(Ring outline, std::size_t count);
/// The least wrong area that either of them leaves on the outline of the largest piece.
double peersWrongArea(const Bitmap& solid, std::size_t vertices);

} // namespace hitscope::bench
