#pragma once

#include <hitscope/formats/godot/scene_editor.h>
#include <hitscope/formats/godot/shaped_scene.h>

namespace hitscope::godot {

struct SwitchedShape {
    QString path;
    /// For each of the sprite's frames.
    std::vector<bool> isOn;
};

/// Adds an AnimationPlayer that shows the sprite's frames and switches the shapes with them.
/// `settings` holds further property lines for the node.
void addFramePlayer(SceneEditor& editor, const ShapedScene& scene,
                    const std::vector<SwitchedShape>& shapes, const QByteArray& settings);

} // namespace hitscope::godot
