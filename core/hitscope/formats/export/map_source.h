#pragma once

#include <hitscope/formats/format.h>
#include <hitscope/formats/level/level.h>
#include <hitscope/io/file_changes.h>
#include <hitscope/raster/prepared_scene.h>
#include <hitscope/scene/walls.h>

namespace hitscope {

class ArtLibrary;

using WallRounding = std::function<std::vector<WallLine>(const std::vector<WallLine>&)>;

bool isImportedFrom(const Scene& scene, const Format& format);

/// All that a `MapWriter` can ask about the scene that it exports. maps/ implements what needs
/// tracing and painting. Any of it may throw InputError or add a note.
class MapSource {
public:
    MapSource(const PreparedScene& scene, QString path, ArtLibrary& library,
              const Progress& progress)
        : prepared_(scene), path_(std::move(path)), library_(library), progress_(progress) {}
    virtual ~MapSource() = default;

    const PreparedScene& prepared() const { return prepared_; }
    const Scene& scene() const { return prepared_.scene(); }
    /// The path of the file to be written.
    const QString& path() const { return path_; }
    ArtLibrary& library() const { return library_; }
    const Progress& progress() const { return progress_; }

    /// Tells the user how the exported file differs from the scene.
    void note(const QString& cause) { notes_.push_back({Severity::Warning, path_, {}, cause}); }
    const Problems& notes() const { return notes_; }
    /// A writer that `changesOwnFiles` says here how, with the level first.
    FileChanges changes;
    /// The paths and contents of further files that the exported one refers to.
    std::vector<std::pair<QString, QByteArray>> companions;

    /// False too when the level's file is gone.
    bool isImportedFrom(const Format& format) const {
        return hitscope::isImportedFrom(scene(), format);
    }
    /// The scene must have one. Refuses a level that has changed since the import.
    std::shared_ptr<const Level> importedLevel() const;

    /// The side of the scene's grid square, or a default when it has no grid.
    virtual double gridSquare() const = 0;
    /// The part of the world to export.
    virtual Box findBounds() = 0;
    /// A PNG of the art, without wall lines and without tokens: the sprites that see or are seen.
    virtual QByteArray drawPicture(const Box& bounds) = 0;
    /// White where sight is blocked.
    virtual QImage drawObstacles(const Box& bounds) const = 0;
    /// The wall lines, and a line along each door that is a picture.
    virtual std::vector<WallLine> listLinesAndDoors() const = 0;
    /// The sprites of the map that are no lines or doors, and that `isWanted` accepts.
    virtual std::vector<int> findPictures(bool (*isWanted)(const Sprite&)) const = 0;
    virtual std::vector<Ring> traceOutlines(const std::vector<int>& pictures) const = 0;
    /// Where pictures were traced, adds walls until those in the file have no leak that the scene
    /// lacks. `asInFile` gives the walls as they will be read, where that differs.
    virtual void closeNewLeaks(std::vector<WallLine>& walls,
                               const WallRounding& asInFile = {}) const = 0;

private:
    const PreparedScene& prepared_;
    QString path_;
    ArtLibrary& library_;
    const Progress& progress_;
    Problems notes_;
};

/// The file suffix of the level that the scene was imported from, in lower case. Empty when there
/// is none.
QString importedSuffix(const Scene& scene);
/// For a note: the first id, and how many others there are.
QString summariseIds(const QStringList& ids);

} // namespace hitscope
