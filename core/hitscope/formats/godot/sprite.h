#pragma once

#include <hitscope/formats/godot/node_tree.h>
#include <hitscope/formats/hitboxes/own_shapes.h>

namespace hitscope::godot {

/// One picture that a sprite node can show.
struct SpriteFrame {
    Frame art{};
    /// The values of the node's properties that show it. Only an animated sprite has an animation.
    QString animation{};
    int index = 0;
    /// From its texels to the scene's root.
    Affine toRoot{};
    /// The same for frames that show one texture.
    QString textureKey{};
    /// It is centred and its image is missing, so `toRoot` starts from its centre.
    bool lacksSize = false;
};

struct MainSprite {
    /// -1 when the scene has none. It then has one frame without a picture, whose texels are the
    /// root's coordinates.
    int node = -1;
    std::vector<SpriteFrame> frames{};
    /// The index in `frames` of the frame that the scene shows.
    int shown = 0;
};

bool isSprite(const Node& node);
/// Whether the sprite is only decoration, such as a shadow or a glow.
bool isEffect(const Node& node);

/// The sprite that these shape nodes were most likely made for.
MainSprite readMainSprite(NodeTree& tree, const std::vector<int>& shapeNodes, ReadContext& reading);

} // namespace hitscope::godot
