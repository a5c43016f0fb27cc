#pragma once

#include "tools/tool.h"

namespace hitscope::gui {

/// They sit outside the art, so that they hide no pixel.
std::vector<Handle> handlesOf(const Sprite& sprite, const Viewport& view, bool offerVelocity);
void paintOrigin(QPainter& painter, const Viewport& view, const Pose& pose);

/// The sprite after its handle has been dragged from `from` to `to`, both in the world.
Sprite dragged(Sprite sprite, const Handle& handle, Vec2 from, const ToolEvent& to, bool wholePixels);

} // namespace hitscope::gui
