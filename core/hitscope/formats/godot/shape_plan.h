#pragma once

#include <hitscope/formats/godot/shaped_scene.h>

namespace hitscope::limits {
/// The most new shapes and animation tracks in an exported scene.
constexpr int godotShapes = 2'000;
constexpr int godotTracks = 50'000;
} // namespace hitscope::limits

namespace hitscope::godot {

[[noreturn]] void refuseAsTooLarge(const ShapedScene& scene, const QString& needs, int limit);

/// A shape that the scene is to have.
struct PlannedShape {
    /// In the root's coordinates if `isChanged`, and otherwise in its node's.
    Hitbox hitbox;
    std::vector<bool> isOn;
    /// The existing node that it keeps or updates; null for a new shape.
    const ShapeNode* existing = nullptr;
    bool isChanged = true;
};

inline bool isOnAnyFrame(const std::vector<bool>& isOn) {
    return std::ranges::find(isOn, true) != isOn.end();
}

inline bool isOffOnAnyFrame(const std::vector<bool>& isOn) {
    return std::ranges::find(isOn, false) != isOn.end();
}

/// Decides which shape nodes the scene will have. Existing shapes are kept as they are, and equal
/// shapes on several frames share one node.
class ShapePlan {
public:
    explicit ShapePlan(const ShapedScene& scene);

    void keepFrameShapes(int frame);
    void setFrameShapes(int frame, const Hitboxes& wanted);
    void useOnEveryFrame(int frame);
    /// A new shape reuses the node of an unwanted shape of the same name, so that the node's other
    /// properties are kept.
    std::vector<PlannedShape> finish();

private:
    bool hasName(const PlannedShape& shape, const QString& name) const;

    const ShapedScene& scene_;
    std::vector<PlannedShape> shapes_;
};

} // namespace hitscope::godot
