#pragma once

#include <hitscope/formats/godot/animation.h>
#include <hitscope/formats/godot/character_nodes.h>
#include <hitscope/formats/godot/left_out.h>
#include <hitscope/formats/godot/sprite.h>
#include <set>

namespace hitscope::godot {

/// The name of the AnimationPlayer that an export adds to a scene that has none, and the metadata
/// key under which it stores a shape's name, role and data.
constexpr const char* exportedPlayerName = "HitboxFrames";
constexpr const char* exportedMetadataKey = "hitscope";

struct ShapeNode {
    int node = -1;
    QString name{};
    HitboxRole role = HitboxRole::Body;
    QByteArray data{};
    /// Its area detects, and an animation switches the area's `monitoring`.
    bool followsMonitoring = false;
    /// It is off in the saved scene and in every animation.
    bool isOff = false;
};

/// A shape as it is at some time. A node whose segments are not one chain has several.
struct PlacedShapeNode {
    /// An index in `ShapedScene::shapes`.
    int shape;
    /// In the node's own coordinates.
    Hitbox hitbox;
    Affine toScene;
};

using PlacedShapeNodes = std::vector<PlacedShapeNode>;

/// What a character shows from one time of an animation on, or with none playing.
struct Moment {
    /// An index in `ShapedScene::animations`; -1 for the scene as it is saved.
    int animation = -1;
    double time = 0;
    /// Whether the animation sets the picture now, and not only a shape.
    bool setsPicture = true;
    SpriteFrame sprite{};
    /// Those that are on.
    std::shared_ptr<const PlacedShapeNodes> shapes{};
};

/// A character's sprite and shapes, as it is saved and as its animations change it.
class ShapedScene {
public:
    ShapedScene(const NodeTree& sceneTree, CharacterNodes characterNodes, SpriteReader& sprites);

    const NodeTree& tree;
    const CharacterNodes nodes;
    std::vector<ShapeNode> shapes;
    std::vector<PlayerAnimation> animations;
    /// First each cell of the main sprite with the saved shapes, then the animations in turn.
    /// Without a sprite there is one cell, whose texels are the anchor's coordinates.
    std::vector<Moment> moments;
    int cellCount = 0;
    /// The moment that the saved scene shows.
    int savedMoment = 0;
    /// The shapes that are off at all times, as they are saved.
    PlacedShapeNodes offShapes;

    LeftOutShapes leftOut;
    /// The names of animations and libraries that are binary or missing.
    QStringList unreadAnimations;
    /// The sprites that some moment shows.
    std::set<int> shownSprites;

    SceneState stateAt(int animation, double time) const;
    SceneState stateAt(const Moment& moment) const {
        return stateAt(moment.animation, moment.time);
    }
    bool isOn(const SceneState& state, const ShapeNode& shape) const;
    /// The body or area that holds it; -1 for an occluder and for a scene that is only a shape.
    int findOwner(const ShapeNode& shape) const;
    /// Whether it is on or not. Throws std::invalid_argument for an invalid shape.
    PlacedShapeNodes place(const SceneState& state, int shape) const;

private:
    void collectShapes();
    void readAnimations();
    void addCells(SpriteReader& sprites);
    void addMoments(int animation, SpriteReader& sprites);
    PlacedShapeNodes placeShapes(const SceneState& state,
                                 const std::function<bool(const ShapeNode&)>& isWanted);

    /// For each animation, the tracks that change the sprite or the shapes.
    std::vector<std::vector<const Track*>> followedTracks_;
};

} // namespace hitscope::godot
