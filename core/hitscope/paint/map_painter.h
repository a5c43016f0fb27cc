#pragma once

#include <hitscope/paint/viewport.h>
#include <hitscope/raster/prepared_scene.h>

#include <QColor>

class QPainter;

namespace hitscope {

/// The art with the obstacles marked on it, those that are hidden too.
void paintMap(QPainter& painter, const Viewport& view, const PreparedScene& scene);
/// Marks a place on a map. The centre and the radius are in view pixels.
void paintRing(QPainter& painter, QPointF centre, double radius, const QColor& colour);

} // namespace hitscope
