#pragma once

#include <hitscope/formats/godot/export/key_writer.h>

namespace hitscope::godot {

/// A shape node that is being written, whether the scene has it or not.
struct TargetNode {
    /// -1 for one that is being added.
    int node = -1;
    QString path{};
    /// For one that is being added: its form, and the value of its `shape`.
    NodeForm form{};
    QByteArray shapeReference{};
};

/// Writes what differs from moment to moment of a shape: its geometry, and whether it is on.
class AnimatedShapeWriter {
public:
    AnimatedShapeWriter(const ShapePlan& plan, SceneEditor& editor, KeyWriter& keys);

    /// `inParent` has the shape at each moment at which it matters. Returns the moments at which it
    /// needs a node of another kind.
    std::set<int> writeGeometry(const TargetNode& target, const PlannedShape& shape,
                                const std::map<int, Hitbox>& inParent);
    /// Whether a new node should be saved as disabled.
    bool startsDisabled(const PlannedShape& shape) const;
    void writeSwitching(const TargetNode& target, const PlannedShape& shape);
    /// Switches on the areas that must detect at more moments than now. Call it before
    /// `writeSwitching`.
    void writeMonitoring();

private:
    PropertyPlan planSwitching(const TargetNode& target, const PlannedShape& shape) const;
    void writeProperty(PropertyPlan property);
    /// Changes the node's own value where that serves the moments without a track.
    void writeSavedValue(PropertyPlan& property);
    QByteArray findUsableReference(int node);

    const ShapePlan& plan_;
    const ShapedScene& scene_;
    SceneEditor& editor_;
    KeyWriter& keys_;
    /// Each area and moment at which it will begin to monitor.
    std::set<std::pair<int, int>> newlyMonitoring_;
};

} // namespace hitscope::godot
