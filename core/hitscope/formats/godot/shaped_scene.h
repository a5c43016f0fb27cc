#pragma once

#include <hitscope/formats/godot/sprite.h>

namespace hitscope::godot {

/// The AnimationPlayer that an export adds, and the key of the metadata that holds what a node's
/// name cannot.
constexpr const char* ownPlayer = "HitboxFrames";
constexpr const char* ownMetadata = "hitscope";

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

    ShapedScene(const QByteArray& bytes, const QString& path, Reading& reading);

    /// From the shape's coordinates to the frame's texels.
    Affine toFrame(const ShapeNode& shape, int frame) const {
        return sprite.frames[frame].toRoot.inverse() * tree.nodes()[shape.node].toRoot;
    }
};

/// Switches the shapes on and off as the scene's animations do, and warns of the tracks that do
/// more.
void followTracks(ShapedScene& scene, Reading& reading);

/// `artFrames` gets for each of the sprite's frames the index of the art's that stands for it.
Art artOfScene(const ShapedScene& scene, Reading& reading, std::vector<int>& artFrames);

} // namespace hitscope::godot
