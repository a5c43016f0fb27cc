#pragma once

#include <hitscope/formats/godot/export/scene_editor.h>

namespace hitscope::godot {

constexpr const char* polygonNode = "CollisionPolygon2D";

bool needsPolygonNode(const HitShape& shape);
/// Where a CollisionShape2D stands, and how far it turns, to hold this shape.
Vec2 computeBoundsCentre(const HitShape& shape);
double computeCapsuleRotation(const HitShape& shape);
/// Godot 4 counts the caps too.
double computeCapsuleHeight(const HitShape& capsule, int version);
/// The type and the properties of its resource. That of a rectangle, a circle or a capsule is
/// centred and upright.
std::pair<QByteArray, QByteArray> writeShapeResource(const HitShape& shape, const Syntax& syntax);

struct NodeText {
    QByteArray type = "CollisionShape2D";
    QByteArray lines{};
    /// The value of its `shape`; empty for a polygon.
    QByteArray shapeReference{};
};

/// Writes the properties of one shape's node, and replaces the resource that it had.
class ShapeNodeWriter {
public:
    ShapeNodeWriter(SceneEditor& editor, NewShapes& shapes) : editor_(editor), shapes_(shapes) {}

    /// For a node that is free to move and turn. `hitbox` is in its parent's coordinates.
    NodeText writeFreeNode(const Hitbox& hitbox, const Value& oldResource);
    /// `toParent` is the transform that the node keeps, if it keeps one.
    NodeText writeShapeNode(const HitShape& shape, const Value& oldResource,
                            const Affine& toParent = {});

private:
    /// A shape that has only moved keeps its resource, which other nodes may share.
    QByteArray keepOrReplaceResource(const HitShape& shape, const Value& oldResource);

    SceneEditor& editor_;
    NewShapes& shapes_;
};

} // namespace hitscope::godot
