#pragma once

#include <hitscope/formats/godot/shaped_scene.h>

namespace hitscope::godot {

/// A character's moments as frames. Those that look and collide alike share one.
struct SceneArt {
    /// Its frames are named, and its sheet has an entry for each. A frame whose image is missing
    /// has no picture.
    Art art{};
    /// For each moment, its frame; -1 for a cell that is only shown by animations.
    std::vector<int> frameOfMoment{};
    /// For each frame, the first moment that shows it.
    std::vector<int> momentOfFrame{};
    LeftOutShapes leftOut{};
};

SceneArt buildSceneArt(const ShapedScene& scene);
/// Makes it the art of a file that holds these shapes itself.
void markAsEngineFile(Art& art, const QString& path);

/// A scene that is read as one character, with a warning for all that this leaves out.
Art readCharacterArt(const NodeTree& tree, SpriteReader& sprites);

} // namespace hitscope::godot
