#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/raster/prepared_scene.h>

/// A scene's obstacles, for the tool that the map is played or edited in.
namespace hitscope {

class ArtLibrary;

enum class MapFormat { Uvtt, Foundry, Tiled, Mask, Picture };

/// "uvtt", "foundry", … in the order of the enumerators.
QStringList mapFormatWords();
/// The usual one first. Empty when the scene cannot be exported so.
QStringList suffixesOf(MapFormat format, const Scene& scene);

struct ExportedMap {
    QByteArray bytes{};
    /// What the file lacks or has otherwise than the scene.
    Problems notes{};
};

/// For a file at `path`, which it does not write. Throws InputError.
ExportedMap exportMap(const PreparedScene& scene, MapFormat format, const QString& path,
                      ArtLibrary& library, const Progress& progress = {});

/// White where the sprites are solid, over the box round them all. Throws InputError past the limit
/// on a side.
QImage maskOf(const PreparedScene& scene, const std::vector<int>& sprites);

} // namespace hitscope
