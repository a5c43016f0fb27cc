#pragma once

#include <hitscope/formats/godot/level/level_nodes.h>
#include <hitscope/formats/level/level_builder.h>

namespace hitscope::godot {

/// The key of a tile layer among the level's layers, which is also its sprite's id.
QString nameTileLayer(const NodeTree& tree, const TileMapLayer& layer);

/// Adds a layer for the tiles, and one for their light occluders if they have any. Returns the box
/// round its cells.
Box addTileLayer(LevelBuilder& builder, const LevelNodes& level, const TileMapLayer& layer);

/// The pose that puts `origin` where the transform does. A skew is lost.
Pose toPose(const Affine& transform, Vec2 origin = {});

} // namespace hitscope::godot
