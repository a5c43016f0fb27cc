#include "handles.h"

#include <hitscope/scene/edits.h>

#include <QPainter>

#include <numbers>

namespace hitscope::gui {
namespace {

Vec2 framePoint(const Sprite& sprite, Point side) {
    const Box& frame = sprite.loaded.picture->box();
    return {frame.width * (side.x + 1) / 2.0, frame.height * (side.y + 1) / 2.0};
}

Vec2 middleOf(const Sprite& sprite) {
    return sprite.pose.toWorld(framePoint(sprite, {}));
}

/// The direction on screen that leads out of the frame by that side.
QPointF outward(const Pose& pose, Point side) {
    const Vec2 away =
        Pose{{}, pose.rotation, {std::copysign(1.0, pose.scale.x), std::copysign(1.0, pose.scale.y)}}.toWorld(
            toVec(side));
    return {away.x, away.y};
}

Pose scaledByHandle(const Sprite& sprite, Point side, Vec2 move, bool keepsShape, bool wholePixels) {
    const Pose& pose = sprite.pose;
    const Box& frame = sprite.loaded.picture->box();
    const Vec2 along = Pose{{}, pose.rotation}.toFrame(move);
    const auto resized = [&](double scale, int texels, int direction, double by) {
        double size = scale * texels + direction * by;
        size = wholePixels ? std::round(size) : size;
        return direction == 0 ? scale : (std::abs(size) < 1 ? std::copysign(1.0, scale) : size) / texels;
    };
    Pose result = pose;
    result.scale = {resized(pose.scale.x, frame.width, side.x, along.x),
                    resized(pose.scale.y, frame.height, side.y, along.y)};
    if (keepsShape) {
        const double byX = result.scale.x / pose.scale.x;
        const double byY = result.scale.y / pose.scale.y;
        result.scale = pose.scale * (std::abs(byX - 1) > std::abs(byY - 1) ? byX : byY);
    }
    const Vec2 anchor = framePoint(sprite, -side);
    result.position = tidied(pose.position + pose.toWorld(anchor) - result.toWorld(anchor));
    return result;
}

} // namespace

std::vector<Handle> handlesOf(const Sprite& sprite, const Viewport& view, bool offerVelocity) {
    std::vector<Handle> handles;
    if (sprite.locked || !sprite.loaded.picture || sprite.loaded.picture->box().empty())
        return handles;
    const auto beside = [&](Point side, double distance) {
        return view.toView(sprite.pose.toWorld(framePoint(sprite, side))) + outward(sprite.pose, side) * distance;
    };
    if (sprite.velocity != Vec2{})
        handles.push_back({Handle::Kind::Velocity, {}, view.toView(middleOf(sprite) + sprite.velocity)});
    else if (offerVelocity)
        handles.push_back({Handle::Kind::Velocity, {}, beside({1, 0}, 28)});
    handles.push_back({Handle::Kind::Rotate, {0, -1}, beside({0, -1}, 26)});
    const bool wide = QLineF(beside({-1, 0}, 0), beside({1, 0}, 0)).length() > 24;
    const bool tall = QLineF(beside({0, -1}, 0), beside({0, 1}, 0)).length() > 24;
    for (const int y : {-1, 0, 1})
        for (const int x : {-1, 0, 1})
            if ((x != 0 || (wide && y != 0)) && (y != 0 || tall))
                handles.push_back({Handle::Kind::Scale, {x, y}, beside({x, y}, 8)});
    return handles;
}

void paintOrigin(QPainter& painter, const Viewport& view, const Pose& pose) {
    const QPointF at = view.toView(pose.position);
    if (!QRectF(view.rect()).contains(at))
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPen& pen : {QPen(QColor(10, 12, 18, 180), 3), QPen(selectionColour, 1.2)}) {
        painter.setPen(pen);
        painter.drawLine(at - QPointF(4, 0), at + QPointF(4, 0));
        painter.drawLine(at - QPointF(0, 4), at + QPointF(0, 4));
    }
}

Sprite dragged(Sprite sprite, const Handle& handle, Vec2 from, const ToolEvent& to, bool wholePixels) {
    const Vec2 middle = middleOf(sprite);
    if (handle.kind == Handle::Kind::Scale) {
        const bool isCorner = handle.side.x != 0 && handle.side.y != 0;
        sprite.pose = scaledByHandle(sprite, handle.side, to.world - from, isCorner && !to.shift(), wholePixels);
    } else if (handle.kind == Handle::Kind::Rotate) {
        const auto bearing = [&](Vec2 point) {
            return std::atan2(point.y - middle.y, point.x - middle.x) * 180 / std::numbers::pi;
        };
        const double notch = to.shift() ? 15 : wholePixels ? 1 : 0.1;
        const double rotation = std::round((sprite.pose.rotation + bearing(to.world) - bearing(from)) / notch) * notch;
        sprite.pose = turned(sprite.pose, rotation - sprite.pose.rotation, middle);
    } else {
        const double notch = wholePixels ? 1 : 0.1;
        const Vec2 arrow = (to.world - middle) * (1 / notch);
        sprite.velocity = tidied(Vec2{std::round(arrow.x), std::round(arrow.y)} * notch);
    }
    return sprite;
}

} // namespace hitscope::gui
