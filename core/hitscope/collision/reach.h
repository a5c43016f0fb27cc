#pragma once

#include <hitscope/scene/scene.h>

/// How far a frame's `hit` shapes reach from the sprite's origin, in world pixels. Sides are the
/// frame's own, so a reach stays the same when the sprite turns round.
namespace hitscope {

struct FrameReach {
    /// Empty for a picture that has no frames.
    QString frame{};
    Side toward = Side::Right;
    double pixels = 0;
    /// The name of the shape that reaches farthest.
    QString shape{};
};

/// Nothing when the frame is unknown or has no `hit` shape. Unless it is empty, only shapes called
/// `shape` count. Without `toward`, it is the side on which they stand out most.
std::optional<FrameReach> measureFrameReach(const Sprite& sprite, const QString& frame,
                                            std::optional<Side> toward = {},
                                            const QString& shape = {});
/// For each frame that has one, in the art's order.
std::vector<FrameReach> measureFrameReaches(const Sprite& sprite, const QString& shape = {});

/// A pin for the reach of the frame shown and of those next to it that reach as far.
std::optional<Expectation> makeReachPin(const Sprite& sprite);
/// The first of the pin's frames whose reach differs from the pinned one.
std::optional<QString> findFrameFailingPin(const Sprite& sprite, const ReachPin& pin);

} // namespace hitscope
