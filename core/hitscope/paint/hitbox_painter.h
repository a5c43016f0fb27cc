#pragma once

#include <hitscope/collision/collider.h>
#include <hitscope/paint/sheet.h>
#include <hitscope/paint/viewport.h>

class QPainter;

namespace hitscope {

QColor toColour(HitboxRole role);
/// A small sign about `centre`. The roles differ by shape as well as by colour.
void paintRoleIcon(QPainter& painter, HitboxRole role, QPointF centre);

enum class HitboxLook { Faint, Outline, Filled };
/// A box that stands in for shapes is left out.
void paintHitboxes(QPainter& painter, const Viewport& view, const PlacedHitboxes& shapes,
                   HitboxLook usualLook);

/// The raster's solid pixels that lie outside the shapes, and the shapes' area off them.
void paintCoverage(QPainter& painter, const Viewport& view, const Raster& raster,
                   const std::vector<PlacedShape>& shapes);
/// The roles, and then what is uncovered and what is empty.
std::vector<LegendEntry> hitboxLegend(bool withCoverage);

/// Where a sprite's own mask adds to its art, and where it takes away, within `area`.
void paintOwnMask(QPainter& painter, const Viewport& view, const Sprite& sprite,
                  const Raster& raster, const Box& area);

} // namespace hitscope
