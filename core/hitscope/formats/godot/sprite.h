#pragma once

#include <hitscope/formats/godot/scene_state.h>
#include <hitscope/formats/godot/texture.h>
#include <hitscope/formats/hitboxes/own_shapes.h>

namespace hitscope::godot {

/// The values of a sprite node's properties that choose its picture. Only an animated sprite has
/// an animation.
struct SpriteCell {
    QString animation{};
    int index = 0;

    friend bool operator==(const SpriteCell&, const SpriteCell&) = default;
};

/// One picture of a sprite node, where it stands.
struct SpriteFrame {
    SpriteCell cell{};
    Frame art{};
    /// A name that tells it from the cells of other sheets too.
    QString fullName{};
    /// From its texels.
    Affine toScene{};
    /// The same for frames that show the same texels.
    QString key{};
    /// Why it has no picture.
    std::optional<Problem> failure{};
    /// It is centred and its image is missing, so `toScene` starts from its centre.
    bool lacksSize = false;
};

/// Whether it is a sprite that has something to show.
bool isSprite(const Node& node);
inline bool isAnimatedSprite(const Node& node) {
    return node.is("AnimatedSprite2D") || node.is("AnimatedSprite");
}
/// Whether the sprite is only decoration, such as a shadow or a glow.
bool isEffect(const Node& node);
/// By itself, or by a node above it that is not above `top`.
bool isHidden(const SceneState& state, int node, int top = 0);
/// The one of these sprites that the shapes were most likely made for; -1 when there is none.
int chooseMainSprite(const NodeTree& tree, int top, const std::vector<int>& sprites,
                     const std::vector<int>& shapes);

/// One animation of a SpriteFrames resource.
struct SpriteAnimation {
    QString name{};
    const std::vector<Value>* frames = nullptr;
    double speed = 5;

    /// 0 for an animation that stands still.
    double seconds(std::size_t frame) const;
};

class SpriteReader {
public:
    explicit SpriteReader(Project& project)
        : project_(project), textures_(project), pages_(project.reading()) {}

    TextureReader& textures() { return textures_; }
    /// None for a sprite on a sheet.
    const std::vector<SpriteAnimation>& listAnimations(const SceneState& state, int node);
    std::vector<SpriteCell> listCells(const SceneState& state, int node);
    SpriteCell findShownCell(const SceneState& state, int node);
    SpriteFrame read(const SceneState& state, int node, const SpriteCell& cell);

private:
    struct Animations {
        std::vector<SpriteAnimation> all;
        QHash<QString, std::size_t> byName;
    };

    const Animations& readAnimations(const SceneState& state, int node);
    const SpriteAnimation* findAnimation(const SceneState& state, int node, const QString& name);
    /// Each fills in all but the transform, and returns the frame's exact size.
    Vec2 readSheetCell(const SceneState& state, int node, SpriteFrame& frame);
    Vec2 readAnimationFrame(const SceneState& state, int node, SpriteFrame& frame);

    Project& project_;
    TextureReader textures_;
    FrameFactory pages_;
    std::map<const Section*, Animations> animations_;
};

} // namespace hitscope::godot
