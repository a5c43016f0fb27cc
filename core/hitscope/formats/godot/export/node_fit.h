#pragma once

#include <hitscope/formats/godot/scene_state.h>

/// A shape as the values of a node's properties, which an animation can set.
namespace hitscope::godot {

/// One property's value: a flag, a number, a vector, a list of points, or a shape resource.
struct PropertyValue {
    enum class Kind { Flag, Number, Vector, Points, Shape };

    Kind kind = Kind::Flag;
    std::vector<double> numbers{};
    /// In the node's coordinates. Unset for no shape.
    std::optional<HitShape> shape{};

    static PropertyValue flag(bool isSet) { return {Kind::Flag, {isSet ? 1.0 : 0.0}}; }
    static PropertyValue number(double value) { return {Kind::Number, {value}}; }
    /// Whether they differ by no more than a file's rounding.
    bool isAlike(const PropertyValue& other) const;
};

/// A shape node at one time, whether the scene has it or not.
struct NodeForm {
    Vec2 position{};
    double rotation = 0;
    /// Its scale and skew.
    Affine stretch{};
    bool isPolygonNode = false;
    /// A polygon node that collides by its edges.
    bool isHollow = false;
    bool isOneWay = false;
    /// In its own coordinates.
    std::optional<HitShape> shape{};
};

/// The rotation in radians that turns a node's down axis to `direction`. `0 - x` avoids -0.
inline double computeRotationFromDown(Vec2 direction) {
    return std::atan2(0 - direction.x, direction.y);
}

NodeForm readNodeForm(const SceneState& state, int node);
/// The form that `ShapeNodeWriter::writeFreeNode` gives a node.
NodeForm makeFreeForm(const Hitbox& hitbox);
/// The node moved, turned and reshaped as little as holds `hitbox`, which is in its parent's
/// coordinates. Nothing when that takes a node of another kind.
std::optional<NodeForm> fitNode(const NodeForm& node, const Hitbox& hitbox);

/// By the names that tracks give them. With `byDimensions`, a rectangle, circle or capsule has
/// those of its resource in place of `shape`.
std::map<QString, PropertyValue> listPropertyValues(const NodeForm& node, int version,
                                                    bool byDimensions);

} // namespace hitscope::godot
