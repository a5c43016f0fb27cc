#pragma once

#include "document/workspace.h"

/// Pointing a scene at files that have moved.
namespace hitscope::gui {

/// For a sprite that could not be loaded: whether its `.hitboxes` file is the reason.
bool lacksHitboxFile(const Sprite& sprite);
/// For such a sprite: the path of the mask or the art that it lacks. Null when that is no file.
FilePath* findMissingFile(Sprite& sprite);
/// Reads `chosen` on the lane and puts it in place of the sprite's missing file, in every sprite.
/// Other missing files are looked for in the same place relative to it. It is one undo step.
void relocateMissingFile(Workspace& workspace, JobLane& lane, Sprite sprite, const QString& chosen);

} // namespace hitscope::gui
