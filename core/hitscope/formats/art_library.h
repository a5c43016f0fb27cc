#pragma once

#include <hitscope/scene/progress.h>
#include <hitscope/scene/scene.h>

#include <map>
#include <mutex>

namespace hitscope {

/// Reads each file once, so that sprites with the same art share one picture. Any thread may use it.
class ArtLibrary {
public:
    /// The file's frames, or its cells when there is a grid. Throws InputError, and remembers the failure too.
    std::shared_ptr<const Art> art(const FileArt& source, const Progress& progress = {});
    /// The pixels of the sprite's art, alpha rule and mask. A file that cannot be read gives a `failure`.
    LoadedArt load(const Sprite& sprite, const Progress& progress = {});

    /// Those of all the files read so far.
    Problems warnings() const;
    /// Every file that was read or looked for, to watch for changes.
    QStringList files() const;
    /// Drops all that came from the file, so that the next `load` reads it again.
    void forget(const QString& path);

private:
    struct Entry {
        std::shared_ptr<const Art> art;
        std::optional<Problem> failure;
    };

    PicturePtr picture(const ArtSource& source, const Progress& progress);

    mutable std::recursive_mutex mutex_;
    std::map<std::pair<QString, std::optional<Grid>>, Entry> files_;
    std::map<QStringList, PicturePtr> rows_;
    std::map<qint64, std::weak_ptr<const Picture>> embedded_;
};

/// The index of the frame called `name`; the first when the name is empty. Throws InputError with the nearest name.
int frameIndex(const Art& art, const QString& name);

} // namespace hitscope
