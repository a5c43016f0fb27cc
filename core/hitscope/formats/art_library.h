#pragma once

#include <hitscope/formats/art_file.h>
#include <hitscope/formats/level/level.h>

namespace hitscope {

/// Reads each file once, so that sprites with the same art share one picture. Any thread may use it, and one that is
/// reading a file holds up only those that want the same file.
class ArtLibrary {
public:
    ArtLibrary();
    ~ArtLibrary();

    /// The file's frames, or its cells when there is a grid. Throws InputError, and remembers the failure too.
    std::shared_ptr<const Art> art(const FileArt& source, const Progress& progress = {});
    /// The same for a level. `path` is absolute, and an empty `name` means the file's first level.
    std::shared_ptr<const Level> level(const QString& path, const QString& name = {}, const Progress& progress = {});
    /// The pixels of the sprite's art, alpha rule and mask. A file that cannot be read gives a `failure`.
    LoadedArt load(const Sprite& sprite, const Progress& progress = {});

    /// Those of all the files read so far.
    Problems warnings() const;
    /// Those of the files that this scene uses, and one for each image without alpha that makes a sprite a solid box.
    /// It reads no file.
    Problems warnings(const Scene& scene) const;
    /// Every file that was read or looked for, to watch for changes.
    QStringList files() const;
    /// Drops all that came from the file, so that the next `load` reads it again.
    void forget(const QString& path);

private:
    struct Shelves;

    PicturePtr picture(const ArtSource& source, const Progress& progress);

    std::unique_ptr<Shelves> shelves_;
};

} // namespace hitscope
