#pragma once

#include <hitscope/formats/godot/sprite.h>

namespace hitscope::godot {

/// The name of the AnimationPlayer that an export adds, and the metadata key under which it stores
/// a shape's name, role and data.
constexpr const char* exportedPlayerName = "HitboxFrames";
constexpr const char* exportedMetadataKey = "hitscope";

struct ShapeNode {
    int node;
    /// In the node's own coordinates.
    Hitbox hitbox;
    /// For each of the sprite's frames.
    std::vector<bool> isOn{};
};

/// A scene's main sprite, and the shapes that go with it.
struct ShapedScene {
    NodeTree tree;
    MainSprite sprite{};
    std::vector<ShapeNode> shapes{};
    /// For a sprite on a sheet, what its AnimationPlayers play. The frames are those of `sprite`.
    std::vector<Animation> played{};

    ShapedScene(const QByteArray& bytes, const QString& path, ReadContext& reading);

    /// From the shape's coordinates to the frame's texels.
    Affine toFrame(const ShapeNode& shape, int frame) const {
        return sprite.frames[frame].toRoot.inverse() * tree.nodes()[shape.node].toRoot;
    }
};

/// Switches the shapes on and off as the scene's animations do, and warns about tracks that change
/// shapes in other ways.
void applyAnimationTracks(ShapedScene& scene, ReadContext& reading);

/// `artFrames` receives, for each sprite frame, the index of its frame in the art.
Art buildSceneArt(const ShapedScene& scene, ReadContext& reading, std::vector<int>& artFrames);

} // namespace hitscope::godot
