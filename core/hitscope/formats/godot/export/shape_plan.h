#pragma once

#include <hitscope/formats/godot/shaped_scene.h>

namespace hitscope::limits {
/// The most new shapes and animation tracks in an exported scene.
constexpr int godotShapes = 2'000;
constexpr int godotTracks = 50'000;
} // namespace hitscope::limits

namespace hitscope::godot {

[[noreturn]] void refuseAsTooLarge(const NodeTree& tree, const QString& needs, int limit);

/// What a node is to hold at one moment.
struct WantedShape {
    /// In the scene's coordinates. It may be off.
    Hitbox hitbox;
    /// False when the node has this geometry then already.
    bool isChanged = true;
};

/// A shape node that the scene has, or is to have.
struct PlannedShape {
    /// An index in `ShapedScene::shapes`; -1 for a new node.
    int existing = -1;
    /// By moment. At any other it is off.
    std::map<int, WantedShape> wanted{};
    /// The moments at which it is on now.
    std::set<int> wasOn{};
    /// Set when they differ from those of its body or area.
    std::optional<CollisionLayers> newLayers{};

    bool isOn(int moment) const;
    bool changesGeometry() const;
    bool changesSwitching() const;
    bool isRemoved() const { return wanted.empty() && !wasOn.empty(); }
    const Hitbox& firstHitbox() const { return wanted.begin()->second.hitbox; }
};

/// Decides which node holds each shape. A shape keeps the node of its name, so that the node's
/// other properties and the scripts that use it stay as they are.
class ShapePlan {
public:
    explicit ShapePlan(const ShapedScene& scene);

    /// Call one of these once for each moment that counts. `toScene` is from the shapes' texels.
    void keepShapes(int moment);
    void setShapes(int moment, const Hitboxes& wanted, const Affine& toScene);

    const ShapedScene& scene() const { return scene_; }
    const std::vector<int>& moments() const { return moments_; }
    const SceneState& stateAt(int moment) const;
    /// The moment of an animation that has the saved scene's frame; -1 when there is none.
    int savedTwin = -1;
    /// The scene's own nodes come first.
    std::vector<PlannedShape> shapes;

private:
    void beginMoment(int moment);
    bool mayTakeRole(const ShapeNode& shape, HitboxRole role) const;
    bool isFreeFor(const PlannedShape& shape, int moment, const Hitbox& hitbox) const;
    Hitboxes placeInScene(int moment, int shape) const;
    void assign(PlannedShape& shape, int moment, const Hitbox& hitbox, bool isChanged);
    void keepIfUnchanged(int index, int moment, Hitboxes& unassigned);
    void assignChanged(int moment, const Hitbox& hitbox);

    const ShapedScene& scene_;
    std::vector<int> moments_;
    SceneState saved_;
    std::map<int, SceneState> states_;
};

} // namespace hitscope::godot
