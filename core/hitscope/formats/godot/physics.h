#pragma once

#include <hitscope/formats/godot/scene_state.h>

/// What Godot's nodes and resources say of shapes and layers.
namespace hitscope::godot {

// These give no shape for one that is empty, as the engine has none then. They give several for
// segments that are not one chain, and throw std::invalid_argument for what is invalid.

std::vector<HitShape> makeFilledPolygon(const Ring& points);
std::vector<HitShape> readShapeResource(const Resource& shape, int version);
/// From these two properties of a CollisionPolygon2D.
std::vector<HitShape> readPolygonShapes(const Value& polygon, const Value& buildMode);
/// Of a CollisionShape2D, a CollisionPolygon2D or a LightOccluder2D, in its own coordinates.
std::vector<HitShape> readNodeShapes(const SceneState& state, int node);

/// Of an OccluderPolygon2D. It never throws std::invalid_argument.
std::vector<HitShape> readOccluderShapes(const Resource& occluder);
/// What such a node holds; nothing for a polygon.
Resource findShapeResource(const SceneState& state, int node);

/// Layer 1 for null.
std::uint32_t readLayerBits(const Value& value);
BodyType findBodyType(const Node& body);
/// Whether its process mode takes a body or an area out of the physics world.
bool isRemovedFromPhysics(const NodeTree& tree, int owner);
/// Of a body or an area, for a shape of this role.
CollisionLayers readOwnerLayers(const SceneState& state, int owner, HitboxRole role);

/// The properties of a body or an area that `readOwnerLayers` reads, and their lines for these
/// layers.
QStringList listLayerProperties();
QByteArray writeLayerLines(const CollisionLayers& layers, bool isArea);

} // namespace hitscope::godot
