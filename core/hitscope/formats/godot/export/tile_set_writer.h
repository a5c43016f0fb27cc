#pragma once

#include <hitscope/formats/godot/export/resource_editor.h>
#include <hitscope/formats/godot/level/tile_set.h>

namespace hitscope::godot {

/// Gives the tiles that `shapes` names their shapes, in whichever files hold them.
void writeTileShapes(const TileSet& tileSet, Project& project, NewShapes& shapes,
                     EditedFiles& files);

} // namespace hitscope::godot
