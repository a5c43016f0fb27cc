#pragma once

#include <hitscope/formats/godot/shaped_scene.h>

namespace hitscope::limits {
/// Of an exported scene.
constexpr int godotShapes = 2'000;
constexpr int godotTracks = 50'000;
} // namespace hitscope::limits

namespace hitscope::godot {

[[noreturn]] void refuseAsTooLarge(const ShapedScene& scene, const QString& needs, int limit);

/// A shape that the scene is to have.
struct PlannedShape {
    /// In the root's coordinates, where it is changed.
    Hitbox hitbox;
    std::vector<bool> isOn;
    /// The node that it is, or that it changes; null for a new one.
    const ShapeNode* old = nullptr;
    bool isChanged = true;
};

inline bool isEver(const std::vector<bool>& isOn, bool state = true) {
    return std::ranges::find(isOn, state) != isOn.end();
}

/// A shape that the scene already has stays as it is, and equal ones on several frames become one.
class ShapePlan {
public:
    explicit ShapePlan(const ShapedScene& scene);

    void keep(int frame);
    void put(int frame, const Hitboxes& wanted);
    void useOnEveryFrame(int frame);
    /// A new shape takes over the node of one with its name that is no longer wanted, and so its
    /// other properties.
    std::vector<PlannedShape> finish();

private:
    bool isCalled(const PlannedShape& shape, const QString& name) const;

    const ShapedScene& scene_;
    std::vector<PlannedShape> shapes_;
};

} // namespace hitscope::godot
