#include "document/missing_files.h"

#include "document/placing.h"
#include "document/source_edits.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/series.h>

#include <QDir>

namespace hitscope::gui {
namespace {

struct FileMove {
    QString from;
    QString to;

    /// Where another file is now if it moved along with this one.
    QString apply(const QString& path) const {
        const QString relative = QFileInfo(from).dir().relativeFilePath(path);
        return QDir::cleanPath(QFileInfo(to).dir().filePath(relative));
    }
};

void relocateSheets(Scene& scene, Document& document, const FileMove& move) {
    for (const HitboxSheetPtr& lost : collectSheets(scene, document.editedSheets())) {
        const QString path = move.apply(lost->file.path);
        const QString& image = lost->image.path;
        // Shapes that were never saved have no file in either place, and go where their art went.
        const bool hasMoved = QFileInfo::exists(path) ||
                              (!lost->failure && !artExists(image) && artExists(move.apply(image)));
        if (QFileInfo::exists(lost->file.path) || !hasMoved)
            continue;
        const bool isEdited = document.unmarkSheetEdited(lost->file.path);
        const HitboxSheetPtr there = document.library()->sheets().sheet(path);
        const auto found = std::make_shared<HitboxSheet>(isEdited ? *lost : *there);
        found->file = {path, lost->file.savedAbsolute};
        found->loadId = there->loadId;
        if (isEdited && !image.isEmpty() && !artExists(image))
            found->image.path = move.apply(image);
        if (isEdited)
            document.markSheetEdited(found);
        for (int index = 0; index < scene.sprites.size(); ++index) {
            const HitboxSheetPtr& old = scene.sprites[index].hitboxes;
            if (old && old->file.path == lost->file.path)
                scene.sprites.edit(index).hitboxes = found;
        }
    }
}

void relocateSource(ArtSource& source, const FileMove& move) {
    FilePath* file = findFilePath(source);
    if (file == nullptr)
        return;
    if (file->path == move.from)
        file->path = move.to;
    else if (!artExists(file->path) && artExists(move.apply(file->path)))
        file->path = move.apply(file->path);
}

void relocateFiles(Document& document, const FileMove& move) {
    document.edit("Locate Image", [&](Scene& scene) {
        relocateSheets(scene, document, move);
        if (scene.import && scene.import->file.path == move.from)
            scene.import->file.path = move.to;
        for (int index = 0; index < scene.sprites.size(); ++index) {
            if (!scene.sprites[index].loaded.failure)
                continue;
            Sprite& sprite = scene.sprites.edit(index);
            relocateSource(sprite.art, move);
            relocateSource(sprite.ownMask.source, move);
            document.loadArt(sprite);
        }
    });
}

} // namespace

bool lacksHitboxFile(const Sprite& sprite) {
    return sprite.hitboxes && sprite.hitboxes->failure == *sprite.loaded.failure;
}

FilePath* findMissingFile(Sprite& sprite) {
    FilePath* mask = findFilePath(sprite.ownMask.source);
    if (mask != nullptr && mask->path == sprite.loaded.failure->file)
        return mask;
    return findFilePath(sprite.art);
}

void relocateMissingFile(Workspace& workspace, JobLane& lane, Sprite sprite,
                         const QString& chosen) {
    FilePath* missing = findMissingFile(sprite);
    if (missing == nullptr)
        return;
    // A dialog can show only the files of a series, so any of them stands for it.
    const QString series = QFileInfo(chosen).dir().filePath(QFileInfo(missing->path).fileName());
    const FileMove move{missing->path, isSeries(series) ? series : chosen};
    Document& document = workspace.document;
    document.library()->forget(move.to);
    missing->path = move.to;
    readThenEdit(workspace, lane, {sprite.art, sprite.ownMask.source},
                 [&document, move] { relocateFiles(document, move); });
}

} // namespace hitscope::gui
