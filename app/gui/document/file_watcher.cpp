#include "file_watcher.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/level_import.h>

#include <QDeadlineTimer>

namespace hitscope::gui {

bool FileWatcher::Watch::detectSettledChange(const FileStamp& now) {
    const bool isStable = latest == now;
    latest = now;
    if (!isStable)
        return false;
    const bool isNew = loaded != now;
    loaded = now;
    return isNew;
}

FileWatcher::FileWatcher(Document& document) : document_(document) {
    connect(&document, &Document::saved, this, &FileWatcher::watchSceneFile);
    connect(&document, &Document::replaced, this, [this] {
        loading_.cancel();
        art_.clear();
        sheets_.clear();
        watchSceneFile();
        watchArtFiles();
        if (const auto level = document_.library()->importedLevel(document_.scene());
            level && isOutdated(document_.scene(), *level))
            reload({});
    });
    connect(&loading_, &JobLane::failed, this, &FileWatcher::problemFound);
    connect(&document.history(), &History::changed, this, [this, knownCount = 0]() mutable {
        const int spriteCount = document_.scene().sprites.size();
        if (spriteCount == knownCount)
            return;
        knownCount = spriteCount;
        watchArtFiles();
    });
    connect(&timer_, &QTimer::timeout, this, &FileWatcher::poll);
    timer_.start(200);
}

void FileWatcher::watchSceneFile() {
    sceneFile_ = {document_.stamp(), document_.stamp()};
}

void FileWatcher::watchArtFiles() {
    for (const QString& path : document_.library()->files())
        if (!art_.contains(path))
            art_[path] = {FileStamp::of(path), FileStamp::of(path)};
}

bool FileWatcher::sceneFileDiffers() const {
    const FileStamp now = FileStamp::of(document_.path());
    return now.exists() && !now.hasSameSizeAndTime(document_.stamp());
}

bool FileWatcher::sceneFileIsGone() const {
    return !document_.path().isEmpty() && !QFileInfo(document_.path()).isFile();
}

void FileWatcher::poll() {
    if (sceneFile_.detectSettledChange(FileStamp::of(document_.path()))) {
        const bool gone = sceneFileIsGone();
        document_.setFileIsGone(gone);
        emit sceneFileGone(gone);
        if (!gone && sceneFileDiffers())
            emit sceneFileChanged();
    }
    if (loading_.busy())
        return;
    pollSheets();
    watchArtFiles();
    // Each poll checks files for at most 4 ms and the next resumes there, so that thousands of
    // files never cost a frame.
    QStringList changed;
    const QDeadlineTimer deadline(4);
    auto watched = art_.lower_bound(nextPath_);
    for (; watched != art_.end() && !deadline.hasExpired(); ++watched)
        if (watched->second.detectSettledChange(FileStamp::of(watched->first)))
            changed << watched->first;
    nextPath_ = watched == art_.end() ? QString() : watched->first;
    if (!changed.isEmpty())
        reload(changed);
}

void FileWatcher::pollSheets() {
    // An unknown first stamp forces a comparison of the shapes, since the file may have changed
    // since they were read.
    const FileStamp unseen = FileStamp::unknown();
    HitboxFileCache& cache = document_.library()->sheets();
    SheetsByPath sheets = document_.openSheets();
    for (const HitboxSheetPtr& copy : sheets.values())
        if (copy->copySource && !copy->copySource->file.path.isEmpty())
            sheets.insert(copy->copySource->file.path, cache.sheet(copy->copySource->file.path));
    for (const auto& [path, own] : sheets.asKeyValueRange()) {
        const FileStamp now = FileStamp::of(path);
        Watch& watch =
            sheets_.try_emplace(path, Watch{own->failure ? now : unseen, now}).first->second;
        const bool existed = watch.loaded.exists();
        if (!watch.detectSettledChange(now))
            continue;
        if (QFileInfo(path).isFile())
            emit fileRenewed(path);
        if (!now.exists() && existed && !own->isForeign) {
            document_.setFileIsGone(true);
            emit problemFound(
                {Severity::Warning,
                 path,
                 {},
                 "it was deleted or moved by another program; saving writes it again"});
        } else if (now.exists() && cache.isChangedOnDisk(path)) {
            if (cache.isUnsaved(own))
                emit sheetConflicts(path);
            else
                reloadSheet(path);
        }
    }
}

void FileWatcher::reloadSheet(const QString& path) {
    try {
        document_.library()->sheets().readAgain(path);
    } catch (const InputError& error) {
        return emit problemFound(error.problem());
    }
    document_.refreshArt();
    emit reloaded(QFileInfo(path).fileName() + " changed on disk and was reloaded.");
}

void FileWatcher::reload(const QStringList& paths) {
    const std::optional<LayerArt> source = findSourceLevel(document_.scene());
    const auto before =
        source ? document_.library()->levelIfRead(source->file.path, source->level) : nullptr;
    loading_.submit(
        [library = document_.library(), scene = document_.scene(),
         paths](const Progress& progress) {
            for (const QString& path : paths)
                library->forget(path);
            library->read(scene, progress);
            return paths;
        },
        [this, source, before](const QStringList& changed) {
            const bool updated = source && source == findSourceLevel(document_.scene()) &&
                                 updateSceneFromLevel(*source, before.get());
            document_.refreshArt();
            if (updated)
                emit reloaded(QFileInfo(source->file.path).fileName() +
                              " changed on disk, and the scene was updated from it.");
            else if (!changed.isEmpty())
                emit reloaded(QFileInfo(changed.front()).fileName() +
                              " changed on disk and was reloaded.");
        });
}

bool FileWatcher::updateSceneFromLevel(const LayerArt& source, const Level* before) {
    ArtLibrary& library = *document_.library();
    const auto level = library.levelIfRead(source.file.path, source.level);
    const Scene& own = document_.scene();
    // A level whose tiles alone have changed leaves the scene, and its format, as they are.
    const auto sameObjects = [](const LevelLayer& a, const LevelLayer& b) {
        return a.key == b.key && a.stamps == b.stamps;
    };
    if (!level)
        return false;
    if (own.import) {
        if (!isOutdated(own, *level))
            return false;
    } else if (before == nullptr ||
               std::ranges::equal(before->layers, level->layers, sameObjects)) {
        return false;
    }
    Problems warnings;
    const bool done = document_.commit("Update from Level", [&](Scene& scene) {
        if (!scene.import)
            warnings = adoptLevel(scene, *before);
        scene = importLevel(library, source.file.path, source.level, {}, scene).scene;
    });
    for (const Problem& warning : warnings)
        emit problemFound(warning);
    return done;
}

} // namespace hitscope::gui
