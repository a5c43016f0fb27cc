#pragma once

#include <hitscope/formats/godot/export/shape_node_writer.h>
#include <hitscope/formats/godot/shaped_scene.h>

namespace hitscope::godot {

/// Adds and changes shape nodes as they are saved. Hitboxes are in the parent's coordinates.
class StaticShapeWriter {
public:
    StaticShapeWriter(const ShapedScene& scene, SceneEditor& editor, NewShapes& shapes);

    /// False, with nothing changed, when the shape needs a node of another type and the node is
    /// another scene's.
    bool update(int index, const Hitbox& hitbox);
    /// Gives the node the role of `hitbox`, in its metadata.
    void writeRole(int index, const Hitbox& hitbox);
    /// Returns the new node's path and the value of its `shape`.
    std::pair<QString, QByteArray> add(const QString& parent, const Hitbox& hitbox,
                                       bool isDisabled);

    /// The properties that say what a node's shape is and where.
    static QStringList listGeometryProperties();

private:
    QByteArray writeMetadata(const QString& parent, const QString& name, const Hitbox& hitbox);

    const ShapedScene& scene_;
    SceneEditor& editor_;
    NewShapes& shapes_;
    ShapeNodeWriter nodeWriter_;
    QSet<QString> nodeNames_;
};

} // namespace hitscope::godot
