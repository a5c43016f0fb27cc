#pragma once

#include <hitscope/formats/godot/animation.h>
#include <hitscope/formats/godot/character_nodes.h>
#include <hitscope/formats/godot/sprite.h>

/// Which of an animation's tracks matter to a character, and at which times it changes.
namespace hitscope::godot {

enum class TrackEffect {
    None,
    /// It chooses a sprite's texels.
    Picture,
    /// It moves, flips or hides a sprite, and no shape.
    Placement,
    Shape,
};

class TrackClassifier {
public:
    TrackClassifier(const NodeTree& tree, const CharacterNodes& character);

    TrackEffect classify(const Track& track) const;

private:
    QSet<int> sprites_;
    QSet<int> shapes_;
    QSet<int> owners_;
    /// With the sprites and the shapes themselves.
    QSet<int> aboveSprites_;
    QSet<int> aboveShapes_;
};

struct AnimationStep {
    double time = 0;
    bool setsPicture = false;
    /// Set where the sprite plays its own animation, and no track sets its frame.
    std::optional<SpriteCell> cell{};
};

/// In order. None when the animation changes neither the picture of `sprite`, which may be -1, nor
/// a shape.
std::vector<AnimationStep> listAnimationSteps(const PlayerAnimation& animation,
                                              const TrackClassifier& classifier,
                                              const SceneState& atStart, int sprite,
                                              SpriteReader& sprites);

} // namespace hitscope::godot
