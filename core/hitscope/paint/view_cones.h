#pragma once

#include <hitscope/paint/viewport.h>
#include <hitscope/scene/scene.h>

class QPainter;

namespace hitscope {

inline bool hasLimitedView(const Piece& piece) {
    return piece.view.range || piece.view.angle < 360;
}

/// The outline of each piece's range and cone.
void paintViewCones(QPainter& painter, const Viewport& view, const Scene& scene);

} // namespace hitscope
