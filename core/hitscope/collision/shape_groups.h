#pragma once

#include <hitscope/collision/collider.h>

/// A scene's layers and masks, grouped as a user sees and edits them.
namespace hitscope {

/// The shapes of one sprite that have the same role and layers, as those of one body or area do.
struct ShapeGroup {
    /// What holds the layers. Those of tiles are in their tileset.
    enum class Owner { Sprite, Shapes, Tiles };

    Owner owner = Owner::Sprite;
    /// What its shapes are called; empty for the sprite as a whole.
    QString title{};
    HitboxRole role = HitboxRole::Body;
    std::optional<CollisionLayers> layers{};
    bool isLevel = false;

    /// A shape with its role and layers, for the rules that take one.
    PlacedHitbox representative() const;
};

/// Never empty. Over all frames.
std::vector<ShapeGroup> listShapeGroups(const Sprite& sprite, PairTest test);
/// Gives these layers to the shapes of the group, on every frame.
void setGroupLayers(HitboxSheet& sheet, const ShapeGroup& group,
                    const std::optional<CollisionLayers>& layers);
/// The scene's own names, and where it has none, those of its sprites' projects.
LayerNames collectLayerNames(const Scene& scene);

} // namespace hitscope
