#pragma once

#include <hitscope/formats/godot/level/level_nodes.h>

namespace hitscope::godot {

/// What a node draws, and nothing collides with.
struct Scenery {
    /// Null for a node that draws nothing which is read.
    PicturePtr picture{};
    /// From its texels.
    Affine toScene{};
};

/// Of a sprite, a Polygon2D, a Line2D, a ColorRect or a TextureRect, in the node's tint.
Scenery readScenery(LevelNodes& level, int node);

} // namespace hitscope::godot
