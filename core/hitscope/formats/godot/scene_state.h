#pragma once

#include <hitscope/formats/godot/node_tree.h>

namespace hitscope::godot {

/// A scene's properties at one time: as they are saved, but for those that an animation has set.
class SceneState {
public:
    explicit SceneState(const NodeTree& tree) : tree_(tree) {}

    const NodeTree& tree() const { return tree_; }
    /// `property` is as a track names it, such as "position:x" or "shape:radius".
    void set(int node, const QString& property, Value value);
    /// Null unless it has been set.
    const Value& animated(int node, QLatin1String property) const;
    const Value& value(int node, const char* property) const;
    /// With the parts that were set on their own. `saved` is the value that no animation has set.
    Vec2 vector(int node, const char* property, Vec2 saved) const;
    double rotation(int node) const;

    /// The node whose transform this one's adds to, or -1.
    int findTransformParent(int node) const;
    Affine toParent(int node) const;
    /// From the coordinates that the node's position is in.
    Affine parentToScene(int node) const;
    Affine toScene(int node) const;

private:
    const NodeTree& tree_;
    QHash<int, std::vector<std::pair<QString, Value>>> values_;
};

/// A Control's top-left in its parent, and its size.
std::pair<Vec2, Vec2> computeControlRect(const NodeTree& tree, int node);

/// A transform as a turn and a scale, with the least turn that flips allow.
struct TurnAndScale {
    double radians = 0;
    Vec2 scale{1, 1};
    /// Its axes are not square to each other, or one has no length, so these two cannot hold it.
    bool isSkewed = false;
};

TurnAndScale decompose(const Affine& transform);
/// Whether they differ by no more than a file's rounding.
bool isSameTransform(const Affine& a, const Affine& b);

} // namespace hitscope::godot
