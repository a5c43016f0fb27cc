#pragma once

#include <hitscope/paint/viewport.h>
#include <hitscope/sight/cover.h>

class QPainter;

namespace hitscope {

/// Shades the seen and the hidden pixels of a target, and draws the wedge of sight to the seen
/// ones.
void paintCover(QPainter& painter, const Viewport& view, Point eye, const CoverField& field);
/// An arrow on each segment of a one-way wall, pointing the way that sight passes.
void paintWallDirections(QPainter& painter, const Viewport& view, const PreparedScene& scene);

} // namespace hitscope
