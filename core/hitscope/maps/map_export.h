#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/formats/export/map_writer.h>
#include <hitscope/formats/format.h>
#include <hitscope/io/file_changes.h>
#include <hitscope/raster/prepared_scene.h>

/// A scene's obstacles, for the tool that the map is played or edited in.
namespace hitscope {

class ArtLibrary;

struct ExportedMap {
    QByteArray bytes{};
    /// What the file omits from the scene, or stores differently.
    Problems notes{};
    /// Both as in `MapSource`.
    FileChanges changes{};
    std::vector<std::pair<QString, QByteArray>> companions{};

    /// Returns the notes on backups. Throws InputError.
    Problems writeCompanions() const;
};

/// For a file at `path`, which it does not write. Throws InputError.
ExportedMap exportMap(const PreparedScene& scene, const MapWriter& writer, const QString& path,
                      ArtLibrary& library, const Progress& progress = {});

/// White where the sprites are solid, over the box round them all. Throws InputError past the limit
/// on a side.
QImage renderSolidMask(const PreparedScene& scene, const std::vector<int>& sprites);

} // namespace hitscope
