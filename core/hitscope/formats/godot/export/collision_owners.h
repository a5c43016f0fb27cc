#pragma once

#include <hitscope/formats/godot/export/scene_editor.h>
#include <hitscope/formats/godot/export/shape_plan.h>

#include <set>

namespace hitscope::godot {

/// A body or an area.
struct CollisionOwner {
    QString path{};
    /// The node whose coordinates it has: itself, or for a new one its parent.
    int node = 0;
};

/// The bodies and areas of a scene that is being exported. Layers belong to them, not to shapes.
class CollisionOwners {
public:
    CollisionOwners(const ShapedScene& scene, SceneEditor& editor, NewShapes& shapes)
        : scene_(scene), nodes_(scene.tree.nodes()), top_(scene.nodes.top), editor_(editor),
          shapes_(shapes) {}

    /// Writes the layers of the shapes that stay. Call it first.
    void writeLayers(const std::vector<PlannedShape>& plan);
    /// The one that a new shape goes into.
    CollisionOwner findOrAdd(const Hitbox& hitbox);

private:
    bool canOwn(int owner, const Hitbox& hitbox) const;
    std::optional<int> findOwner(const Hitbox& hitbox, const QString& name) const;
    std::optional<int> findAreaLeftEmpty(const Hitbox& hitbox) const;
    QByteArray currentLayerLines(int owner) const;
    void setLayers(int owner, const QByteArray& lines);
    void setLayersUnlessShared(int owner, const QByteArray& lines);

    const ShapedScene& scene_;
    const std::vector<Node>& nodes_;
    int top_;
    SceneEditor& editor_;
    NewShapes& shapes_;
    /// By role and by the lines of their layers.
    std::map<std::pair<HitboxRole, QByteArray>, CollisionOwner> owners_;
    std::map<int, QByteArray> changedLayers_;
    /// Those that keep a shape.
    std::set<int> keptOwners_;
};

} // namespace hitscope::godot
