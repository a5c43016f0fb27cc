#pragma once

#include <hitscope/formats/godot/export/scene_editor.h>
#include <hitscope/formats/godot/shaped_scene.h>

namespace hitscope::godot {

/// Adds an AnimationPlayer that shows the main sprite's frames, for the shapes' keys to go into.
void addFramePlayer(SceneEditor& editor, const ShapedScene& scene);

} // namespace hitscope::godot
