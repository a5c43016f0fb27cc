#pragma once

#include <hitscope/geometry/overlap.h>

#include <optional>

namespace hitscope {

/// Whether two shapes meet, by the separating axis theorem and the distance between their cores. It
/// allocates nothing. There is no answer where they overlap by less than 0.01 px, or where a shape
/// is an ellipse, is stretched into one, or has a part with very many corners.
std::optional<bool> meetByCores(const PlacedShape& a, const PlacedShape& b);

} // namespace hitscope
