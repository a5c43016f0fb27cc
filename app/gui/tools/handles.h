#pragma once

#include "tools/tool.h"

namespace hitscope::gui {

/// A grip beside a selected sprite.
struct Handle {
    enum class Kind { Scale, Rotate, Velocity };

    Kind kind = Kind::Scale;
    /// For scaling: which side or corner of the frame, each of -1, 0 and 1.
    Point side{};
    QPointF position{};
};

/// They sit outside the art, so that they hide no pixel.
std::vector<Handle> handlesOf(const Sprite& sprite, const Viewport& view, bool offerVelocity);
void paintHandles(QPainter& painter, const Viewport& view, const Sprite& sprite, const std::vector<Handle>& handles);
void paintOrigin(QPainter& painter, const Viewport& view, const Pose& pose);

/// The sprite after its handle has been dragged from `from` to `to`, both in the world.
Sprite dragged(Sprite sprite, const Handle& handle, Vec2 from, const ToolEvent& to, bool wholePixels);

} // namespace hitscope::gui
