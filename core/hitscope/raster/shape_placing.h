#pragma once

#include <hitscope/geometry/overlap.h>
#include <hitscope/scene/scene.h>

/// Hitboxes follow a sprite's pose as geometry, whatever its engine does to the pixels.
namespace hitscope {

inline Affine toAffine(const Pose& pose) {
    const Vec2 turn = pose.turn();
    return {turn * pose.scale.x, Vec2{-turn.y, turn.x} * pose.scale.y, pose.toWorld({})};
}

inline Box computeShapeBounds(const Hitboxes& shapes, const Affine& toWorld) {
    Box all;
    for (const Hitbox& hitbox : shapes)
        all = enclosing(all, PlacedShape{hitbox.shape, toWorld}.box());
    return all;
}

/// Null when the game tests no shapes of this sprite.
inline std::shared_ptr<const Hitboxes> testedShapes(const Sprite& sprite,
                                                    const Settings& settings) {
    return settings.test == PairTest::Hitboxes ? sprite.shapes() : nullptr;
}

} // namespace hitscope
