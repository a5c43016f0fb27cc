#pragma once

#include <hitscope/collision/collider.h>
#include <hitscope/paint/viewport.h>

class QPainter;

namespace hitscope {

/// Draws what the game collides with, within `area`. A box and solid pixels are left out, since
/// the sprite's box and its art already show them.
void paintCollider(QPainter& painter, const Viewport& view, const Collider& collider,
                   const Box& area);

/// What to draw as solid over the sprite's art. For a game that samples, that is the geometry of a
/// tile layer that is not solid by its pixels.
ColliderGeometry chooseShownGeometry(const Sprite& sprite, const Raster& raster);

} // namespace hitscope
