#pragma once

#include <hitscope/paint/viewport.h>
#include <hitscope/raster/prepared_scene.h>

class QPainter;

namespace hitscope {

/// The place with enough of the level round it to recognise it.
Box addSurroundings(const Box& place);
/// The level's art, and over that what the game collides with.
void paintLevelWithColliders(QPainter& painter, const Viewport& view, const PreparedScene& level);

} // namespace hitscope
