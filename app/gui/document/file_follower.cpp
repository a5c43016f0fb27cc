#include "file_follower.h"

#include <hitscope/formats/art_library.h>

#include <QDeadlineTimer>

namespace hitscope::gui {

bool FileFollower::Watch::settlesAt(const FileStamp& now) {
    return std::exchange(latest, now) == now && std::exchange(loaded, now) != now;
}

FileFollower::FileFollower(Document& document) : document_(document) {
    connect(&document, &Document::saved, this, &FileFollower::noteSceneFile);
    connect(&document, &Document::replaced, this, [this] {
        loading_.cancel();
        art_.clear();
        noteSceneFile();
        noteArtFiles();
    });
    connect(&document.history(), &QUndoStack::indexChanged, this, [this, count = 0]() mutable {
        if (std::exchange(count, document_.scene().sprites.size()) != document_.scene().sprites.size())
            noteArtFiles();
    });
    connect(&timer_, &QTimer::timeout, this, &FileFollower::poll);
    timer_.start(200);
}

void FileFollower::noteSceneFile() {
    sceneFile_ = {document_.stamp(), document_.stamp()};
}

void FileFollower::noteArtFiles() {
    for (const QString& path : document_.library()->files())
        if (!art_.contains(path))
            art_[path] = {FileStamp::of(path), FileStamp::of(path)};
}

bool FileFollower::sceneFileDiffers() const {
    const FileStamp now = FileStamp::of(document_.path());
    return now.size >= 0 && (now.size != document_.stamp().size || now.modified != document_.stamp().modified);
}

void FileFollower::poll() {
    if (sceneFile_.settlesAt(FileStamp::of(document_.path())) && sceneFileDiffers())
        emit sceneFileChanged();
    if (loading_.busy())
        return;
    noteArtFiles();
    // With thousands of files, each poll takes a turn of them, so that it never costs a frame.
    QStringList changed;
    const QDeadlineTimer turn(4);
    auto watched = art_.lower_bound(nextPath_);
    for (; watched != art_.end() && !turn.hasExpired(); ++watched)
        if (watched->second.settlesAt(FileStamp::of(watched->first)))
            changed << watched->first;
    nextPath_ = watched == art_.end() ? QString() : watched->first;
    if (!changed.isEmpty())
        reload(changed);
}

void FileFollower::reload(const QStringList& paths) {
    loading_.submit(
        [library = document_.library(), scene = document_.scene(), paths](const Progress& progress) {
            for (const QString& path : paths)
                library->forget(path);
            for (const Sprite& sprite : scene.sprites)
                library->load(sprite, progress);
            return paths;
        },
        [this](const QStringList& reloaded) {
            document_.refreshArt();
            emit artReloaded(reloaded);
        });
}

} // namespace hitscope::gui
