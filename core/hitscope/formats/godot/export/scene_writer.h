#pragma once

#include <hitscope/formats/godot/export/scene_editor.h>
#include <hitscope/formats/godot/scene_art.h>

namespace hitscope::godot {

/// Gives a character the shapes that are wanted for its frames: in its nodes where a change holds
/// for all of them, and otherwise as keys in its animations. Returns the names of the frames whose
/// shapes could not be written, since no animation shows them.
QStringList writeCharacterShapes(const ShapedScene& scene, NewShapes& shapes, SceneEditor& editor);

/// A note for such frames.
void noteUnplayedFrames(const QStringList& frames, NewShapes& shapes);

} // namespace hitscope::godot
