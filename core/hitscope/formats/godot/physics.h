#pragma once

#include <hitscope/formats/godot/node_tree.h>
#include <hitscope/formats/hitboxes/own_shapes.h>

/// What Godot's nodes and project say of shapes and layers.
namespace hitscope::godot {

/// The shape of a CollisionShape2D, a CollisionPolygon2D or a LightOccluder2D, in its own
/// coordinates.
ShapeOrReason readLocalShape(NodeTree& tree, const Node& node, ReadContext& reading);

/// Of a body or an area, for a shape of this role.
CollisionLayers readOwnerLayers(const Node& owner, HitboxRole role);

/// The properties of a body or an area that `readOwnerLayers` reads, and their lines for these
/// layers.
QStringList listLayerProperties();
QByteArray writeLayerLines(const CollisionLayers& layers, bool isArea);

/// The names of the physics layers in the project that holds this scene.
LayerNames readLayerNames(const QString& scenePath, ReadContext& reading);

} // namespace hitscope::godot
