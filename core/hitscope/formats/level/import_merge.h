#pragma once

#include <hitscope/formats/level/import_objects.h>
#include <hitscope/formats/level/level_import.h>

namespace hitscope {

/// A three-way merge of the level's current objects into the scene. The base is the stamps of the
/// last import.
/// Layers in `given` have their roles set even where those have not changed.
void mergeImport(Scene& scene, std::vector<ImportObject> incoming, const LevelImport& now,
                 const LayerRoles& given, ArtLibrary& library);

} // namespace hitscope
