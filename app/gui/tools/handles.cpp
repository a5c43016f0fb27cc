#include "handles.h"

#include <hitscope/base/limits.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/walls.h>

#include <QPainter>

#include <numbers>

namespace hitscope::gui {
namespace {

Vec2 framePoint(const Sprite& sprite, Point side) {
    const Box& frame = sprite.loaded.picture->box();
    return {frame.width * (side.x + 1) / 2.0, frame.height * (side.y + 1) / 2.0};
}

Vec2 computeWorldCentre(const Sprite& sprite) {
    return sprite.pose.toWorld(framePoint(sprite, {}));
}

/// The direction on screen that leads out of the frame by that side.
QPointF computeOutwardDirection(const Pose& pose, Point side) {
    const Vec2 mirror{std::copysign(1.0, pose.scale.x), std::copysign(1.0, pose.scale.y)};
    const Vec2 away = Pose{{}, pose.rotation, mirror}.toWorld(toVec(side));
    return {away.x, away.y};
}

Pose scaleByHandle(const Sprite& sprite, Point side, Vec2 move, bool keepsAspect,
                   bool wholePixels) {
    const Pose& pose = sprite.pose;
    const Box& frame = sprite.loaded.picture->box();
    const Vec2 along = Pose{{}, pose.rotation}.toFrame(move);
    const auto resized = [&](double scale, int texels, int direction, double by) {
        if (direction == 0)
            return scale;
        double size = scale * texels + direction * by;
        if (wholePixels)
            size = std::round(size);
        if (std::abs(size) < 1)
            size = std::copysign(1.0, scale);
        return size / texels;
    };
    Pose result = pose;
    result.scale = {resized(pose.scale.x, frame.width, side.x, along.x),
                    resized(pose.scale.y, frame.height, side.y, along.y)};
    if (keepsAspect) {
        const double byX = result.scale.x / pose.scale.x;
        const double byY = result.scale.y / pose.scale.y;
        result.scale = pose.scale * (std::abs(byX - 1) > std::abs(byY - 1) ? byX : byY);
    }
    const Vec2 anchor = framePoint(sprite, -side);
    result.position =
        roundToNineDecimals(pose.position + pose.toWorld(anchor) - result.toWorld(anchor));
    return result;
}

std::vector<Handle> makeVertexHandles(const Sprite& wall, const Viewport& view) {
    constexpr std::size_t maxHandles = 400;
    const std::vector<Vec2> path = computeWallPath(wall);
    std::vector<Handle> handles;
    const auto add = [&](Handle::Kind kind, Vec2 at, int vertex) {
        if (QRectF(view.rect()).contains(view.toView(at)))
            handles.push_back({kind, {}, view.toView(at), vertex});
    };
    for (int index = 0; index < std::ssize(path); ++index) {
        // A third of the way, so that the middle is left to move the wall by.
        if (index > 0 && (path[index] - path[index - 1]).length() * view.zoom > 60)
            add(Handle::Kind::NewVertex,
                path[index - 1] + (path[index] - path[index - 1]) * (1.0 / 3), index);
        add(Handle::Kind::Vertex, path[index], index);
    }
    return handles.size() > maxHandles ? std::vector<Handle>() : handles;
}

} // namespace

std::vector<Handle> makeHandles(const Piece& piece, const Viewport& view, double radius) {
    // In view pixels.
    constexpr double coneHandleOffset = 44;
    constexpr double rotateHandleOffset = 26;
    const ViewCone& cone = piece.view;
    const auto at = [&](double degrees, double distance) {
        const Vec2 direction = Pose{.rotation = degrees}.turn() * distance;
        return view.toView(pixelCentre(pixelAt(piece.position))) +
               QPointF(direction.x, direction.y);
    };
    const double aimDistance =
        cone.range ? std::max(*cone.range * view.zoom, radius + rotateHandleOffset / 2)
                   : radius + coneHandleOffset;
    std::vector<Handle> handles{
        {Handle::Kind::Aim, {}, at(cone.facing, aimDistance)},
        {Handle::Kind::Cone, {}, at(cone.facing + cone.angle / 2, radius + coneHandleOffset)},
        {Handle::Kind::Size, {}, at(45, radius + 8)}};
    if (cone.angle < 360)
        handles.insert(
            handles.end(),
            {{Handle::Kind::Cone, {}, at(cone.facing - cone.angle / 2, radius + coneHandleOffset)},
             {Handle::Kind::Rotate, {}, at(cone.facing, radius + rotateHandleOffset)}});
    return handles;
}

double dragSizeHandle(const Piece& piece, const ToolEvent& to, std::optional<double> square) {
    // The handle lies this many view pixels outside the piece.
    constexpr double handleOffset = 8;
    const double size = 2 * ((to.world - pixelCentre(pixelAt(piece.position))).length() -
                             handleOffset / to.view.zoom);
    const double step = to.shift() ? square.value_or(32) / 2 : 1;
    return std::clamp<double>(std::round(size / step) * step, 0, limits::targetSide);
}

ViewCone dragViewConeHandle(const Piece& piece, const Handle& handle, const ToolEvent& to) {
    const Vec2 direction = to.world - pixelCentre(pixelAt(piece.position));
    const double step = to.shift() ? 15 : 1;
    ViewCone cone = piece.view;
    if (handle.kind == Handle::Kind::Cone) {
        const double halfAngle =
            std::abs(std::remainder(toHeadingDegrees(direction) - cone.facing, 360));
        const double angle = std::round(2 * halfAngle / step) * step;
        cone.angle = angle > 350 ? 360 : std::max(angle, step);
        return cone;
    }
    // Adding 0.0 turns -0 into 0.
    cone.facing = std::round(toHeadingDegrees(direction) / step) * step + 0.0;
    if (handle.kind == Handle::Kind::Aim)
        cone.range = std::round(direction.length());
    return cone;
}

void dragVertex(Scene& scene, int wall, const Handle& handle, Vec2 to, bool alone) {
    std::vector<Vec2> own = computeWallPath(scene.sprites[wall]);
    if (handle.kind == Handle::Kind::NewVertex) {
        own.insert(own.begin() + handle.vertex, to);
        return setPath(scene.sprites.edit(wall), own);
    }
    const auto isDragged = [from = own.at(handle.vertex)](Vec2 vertex) {
        return (vertex - from).length() <= 0.01;
    };
    for (int index = 0; index < scene.sprites.size(); ++index) {
        const Sprite& sprite = scene.sprites[index];
        if (asWallShape(sprite) == nullptr || sprite.display.locked || (alone && index != wall))
            continue;
        std::vector<Vec2> path = computeWallPath(sprite);
        if (std::ranges::none_of(path, isDragged))
            continue;
        if (alone)
            path[handle.vertex] = to;
        else
            std::ranges::replace_if(path, isDragged, to);
        path.erase(std::unique(path.begin(), path.end()), path.end());
        if (path.size() < 2)
            throw InputError({}, {},
                             "That would leave " + sprite.id +
                                 " with one point. Delete the wall instead.");
        setPath(scene.sprites.edit(index), path);
    }
}

void removeVertex(Sprite& wall, int vertex) {
    std::vector<Vec2> path = computeWallPath(wall);
    const bool isClosed = path.front() == path.back();
    if (std::ssize(path) <= std::max(isClosed ? 4 : 2, vertex))
        return;
    if (isClosed)
        path.pop_back();
    path.erase(path.begin() + vertex % std::ssize(path));
    if (isClosed)
        path.push_back(path.front());
    setPath(wall, path);
}

std::vector<Handle> makeHandles(const Sprite& sprite, const Viewport& view, bool offerVelocity) {
    std::vector<Handle> handles;
    if (sprite.display.locked || !sprite.loaded.picture || sprite.loaded.picture->box().empty())
        return handles;
    if (asWallShape(sprite) != nullptr && !offerVelocity)
        return makeVertexHandles(sprite, view);
    const auto beside = [&](Point side, double distance) {
        return view.toView(sprite.pose.toWorld(framePoint(sprite, side))) +
               computeOutwardDirection(sprite.pose, side) * distance;
    };
    if (sprite.velocity != Vec2{})
        handles.push_back({Handle::Kind::Velocity,
                           {},
                           view.toView(computeWorldCentre(sprite) + sprite.velocity)});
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

Sprite dragSpriteHandle(Sprite sprite, const Handle& handle, Vec2 from, const ToolEvent& to,
                        bool wholePixels) {
    const Vec2 middle = computeWorldCentre(sprite);
    if (handle.kind == Handle::Kind::Scale) {
        const bool isCorner = handle.side.x != 0 && handle.side.y != 0;
        sprite.pose = scaleByHandle(sprite, handle.side, to.world - from, isCorner && !to.shift(),
                                    wholePixels);
    } else if (handle.kind == Handle::Kind::Rotate) {
        const auto bearing = [&](Vec2 point) { return toHeadingDegrees(point - middle); };
        double step = wholePixels ? 1 : 0.1;
        if (to.shift())
            step = 15;
        const double rotation =
            std::round((sprite.pose.rotation + bearing(to.world) - bearing(from)) / step) * step;
        sprite.pose = rotatePose(sprite.pose, rotation - sprite.pose.rotation, middle);
    } else {
        const double step = wholePixels ? 1 : 0.1;
        const Vec2 arrow = (to.world - middle) * (1 / step);
        sprite.velocity =
            roundToNineDecimals(Vec2{std::round(arrow.x), std::round(arrow.y)} * step);
    }
    return sprite;
}

} // namespace hitscope::gui
