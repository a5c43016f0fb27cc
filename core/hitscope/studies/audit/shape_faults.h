#pragma once

#include <hitscope/analysis/art_fault.h>

namespace hitscope {

/// Shapes that lie far from the frame's solid pixels.
std::vector<ArtFault> findShapeFaults(const Bitmap& solid, const Hitboxes& shapes);
/// For a shape that its engine, or Hitscope, cannot test as it is written.
ArtFault makeInvalidShapeFault(const Problem& problem);

} // namespace hitscope
