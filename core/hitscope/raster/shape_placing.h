#pragma once

#include <hitscope/geometry/overlap.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/scene/scene.h>

/// Hitboxes follow a sprite's pose as geometry, whatever its engine does to the pixels.
namespace hitscope {

inline Affine toAffine(const Pose& pose) {
    const Vec2 turn = pose.turn();
    return {turn * pose.scale.x, Vec2{-turn.y, turn.x} * pose.scale.y, pose.toWorld({})};
}

/// Half-planes have no end, and are left out.
inline Box computeShapeBounds(const Hitboxes& shapes, const Affine& toWorld) {
    Box all;
    for (const Hitbox& hitbox : shapes)
        if (hitbox.shape.kind() != HitShapeKind::HalfPlane)
            all = enclosing(all, PlacedShape{hitbox.shape, toWorld}.box());
    return all;
}

/// The pixels that the transformed box may overlap.
inline Box transformBox(const Box& box, const Affine& by) {
    if (box.empty())
        return {};
    const auto [low, high] =
        transformCorners(toVec(box.topLeft()), toVec({box.right(), box.bottom()}), by);
    return pixelsBetween(low, high);
}

} // namespace hitscope
