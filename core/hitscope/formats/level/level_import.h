#pragma once

#include <hitscope/formats/level/level.h>
#include <hitscope/formats/scene_file.h>

namespace hitscope {

/// By layer key. A layer that is not here keeps its guess.
using LayerRoles = QHash<QString, LayerRole>;

/// The group of every layer and fixed shape of a level. An imported scene does not test it against itself.
inline QString levelGroup() {
    return "level";
}

/// An ordinary scene that refers to the level file. An empty `level` means the file's first. Throws InputError.
LoadedScene importLevel(ArtLibrary& library, const QString& path, const QString& level = {},
                        const LayerRoles& roles = {}, const Progress& progress = {});

} // namespace hitscope
