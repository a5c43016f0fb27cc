#pragma once

#include <hitscope/formats/art_file.h>
#include <hitscope/formats/hitboxes/hitbox_file_cache.h>
#include <hitscope/formats/level/level.h>

#include <span>

namespace hitscope {

/// Reads each file once, so that sprites with the same art share one picture. Any thread may use
/// it, and one that is reading a file holds up only those that want the same file.
class ArtLibrary {
public:
    ArtLibrary();
    ~ArtLibrary();

    /// The file's frames, or its cells when there is a grid. Throws InputError, and remembers the
    /// failure too.
    std::shared_ptr<const Art> art(const FileArt& source, const Progress& progress = {});
    /// The same for a level. `path` is absolute, and an empty `name` means the file's first level.
    std::shared_ptr<const Level> level(const QString& path, const QString& name = {},
                                       const Progress& progress = {});
    /// Reads the files of all these at once. Throws InputError when the library would pass the
    /// limit for a scene's art, which it learns from the images' headers. A file that cannot be
    /// read is reported later, by `load`.
    void read(const std::vector<ArtSource>& sources, const Progress& progress = {});
    /// The same for all that a scene refers to.
    void read(const Scene& scene, const Progress& progress = {});
    /// Both read no file, and give null for a level that has not been read.
    std::shared_ptr<const Level> levelIfRead(const QString& path, const QString& name) const;
    std::shared_ptr<const Level> importedLevel(const Scene& scene) const;
    /// What could not be read of the scene's level, as far as it collides or blocks sight.
    std::vector<UnreadLevelPart> unreadLevelParts(const Scene& scene);

    HitboxFileCache& sheets() { return sheets_; }

    /// The pixels of the sprite's art, alpha rule and mask. A file that cannot be read, its
    /// hitboxes' too, gives a `failure`.
    LoadedArt load(const Sprite& sprite, const Progress& progress = {});

    /// The warnings of the files that this scene uses, and one for each image without alpha that
    /// makes a sprite a solid box. It reads no file.
    Problems warnings(const Scene& scene) const;
    /// Every file of art or levels that was read or looked for, to watch for changes.
    QStringList files() const;
    /// Drops all that came from the file, so that the next `load` reads it again.
    void forget(const QString& path);

private:
    struct Caches;

    PicturePtr picture(const ArtSource& source, const Progress& progress);
    /// `loaded` with the picture and the collision of its frame.
    LoadedArt withPixels(LoadedArt loaded, const PicturePtr& plain, const Sprite& sprite,
                         bool checksStamp, const Progress& progress);
    HitboxSheetPtr engineShapes(const Sprite& sprite, const Art* art);
    void addAllFrames(LoadedArt& loaded, const Sprite& sprite, const Progress& progress);
    void checkPixelLimit(std::span<const ArtSource> sources, const Progress& progress) const;

    std::unique_ptr<Caches> caches_;
    HitboxFileCache sheets_;
};

} // namespace hitscope
