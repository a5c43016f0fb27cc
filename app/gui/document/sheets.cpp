#include "document/sheets.h"

#include "document/placing.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/scene/hitbox_edits.h>

#include <QFileInfo>

namespace hitscope::gui {
namespace {

// A comment has the file's path, its text as it was last read or written, and the text that it
// should have.
constexpr QByteArrayView sheetMark = "// hitboxes ";

} // namespace

std::vector<HitboxSheetPtr> unsavedSheets(const Scene& scene, ArtLibrary& library) {
    HitboxShelf& shelf = library.sheets();
    QMap<QString, HitboxSheetPtr> sheets = sheetsOf(scene);
    // Undoing the first edit takes a sheet out of the scene, and the file may have been saved
    // since.
    for (const HitboxSheetPtr& undone : shelf.unedited())
        if (const QString& path = undone->file.path;
            !sheets.contains(path) && QFileInfo::exists(path) && !shelf.sheet(path)->failure)
            sheets.insert(path, undone);
    std::vector<HitboxSheetPtr> unsaved;
    std::ranges::copy_if(sheets, std::back_inserter(unsaved),
                         [&](const HitboxSheetPtr& sheet) { return shelf.isUnsaved(sheet); });
    return unsaved;
}

Problems saveSheets(const std::vector<HitboxSheetPtr>& sheets, ArtLibrary& library) {
    Problems problems;
    for (const HitboxSheetPtr& sheet : sheets) {
        try {
            append(problems, saveEditedHitboxes(*sheet, *library.sheets().sheet(sheet->file.path)));
            library.sheets().noteSaved(sheet);
        } catch (...) {
            problems.push_back(currentProblem(sheet->file.path));
        }
    }
    return problems;
}

HitboxSheetPtr sheetFor(const Scene& scene, ArtLibrary& library, const FileArt& art) {
    const QMap<QString, HitboxSheetPtr> sheets = sheetsOf(scene);
    for (const HitboxSheetPtr& sheet : sheets)
        if (!sheet->isForeign && !sheet->image.path.isEmpty() && isSheetFor(*sheet, art))
            return sheet;
    const HitboxSheetPtr beside = library.sheets().beside(art);
    return beside ? sheets.value(beside->file.path,
                                 library.sheets().unedited().value(beside->file.path, beside))
                  : nullptr;
}

void shareSheet(Scene& scene, const Sprite& sprite, const HitboxSheetPtr& sheet) {
    const FileArt art = std::get<FileArt>(sprite.art);
    const QString replaced = sprite.hitboxes ? sprite.hitboxes->file.path : QString();
    for (int index = 0; index < scene.sprites.size(); ++index) {
        const HitboxSheetPtr& old = scene.sprites[index].hitboxes;
        if (const auto* own = std::get_if<FileArt>(&scene.sprites[index].art);
            own != nullptr && (!old || (old->isForeign && old->file.path == replaced)) &&
            own->file.path == art.file.path && own->grid == art.grid)
            scene.sprites.edit(index).hitboxes = sheet;
    }
}

void relocateSheets(Scene& scene, ArtLibrary& library,
                    const std::function<QString(const QString&)>& moved) {
    for (const HitboxSheetPtr& lost : sheetsOf(scene)) {
        const QString path = moved(lost->file.path);
        // Shapes that were never saved have no file in either place, and go where their art went.
        const bool hasMoved =
            QFileInfo::exists(path) ||
            (!lost->failure && !artExists(lost->image.path) && artExists(moved(lost->image.path)));
        if (QFileInfo::exists(lost->file.path) || !hasMoved)
            continue;
        const bool isEdited = scene.editedSheets.remove(lost->file.path) > 0;
        const HitboxSheetPtr there = library.sheets().sheet(path);
        const auto found = std::make_shared<HitboxSheet>(isEdited ? *lost : *there);
        found->file = {path, lost->file.savedAbsolute};
        found->reading = there->reading;
        if (isEdited && !lost->image.path.isEmpty() && !artExists(lost->image.path))
            found->image.path = moved(lost->image.path);
        if (isEdited)
            scene.editedSheets.insert(path, found);
        for (int index = 0; index < scene.sprites.size(); ++index)
            if (const HitboxSheetPtr& old = scene.sprites[index].hitboxes;
                old && old->file.path == lost->file.path)
                scene.sprites.edit(index).hitboxes = found;
    }
}

void adoptSheets(Scene& part, ArtLibrary& library) {
    std::map<HitboxSheetPtr, HitboxSheetPtr> adopted;
    for (int index = 0; index < part.sprites.size(); ++index)
        if (const HitboxSheetPtr foreign = part.sprites[index].hitboxes) {
            HitboxSheetPtr& own = adopted[foreign];
            if (!own)
                own = library.sheets().adopted(foreign);
            part.sprites.edit(index).hitboxes = own;
        }
}

QByteArray sheetComments(const Scene& scene, ArtLibrary& library) {
    QByteArray text;
    for (const HitboxSheetPtr& sheet : unsavedSheets(scene, library))
        text += sheetMark.toByteArray() + sheet->file.path.toUtf8().toBase64() + ' ' +
                hitboxesText(*library.sheets().sheet(sheet->file.path)).toBase64() + ' ' +
                hitboxesText(*sheet).toBase64() + '\n';
    return text;
}

void restoreSheets(const QByteArray& text, Scene& scene, ArtLibrary& library) {
    for (const QByteArray& line : text.split('\n')) {
        if (!line.startsWith(sheetMark))
            continue;
        const QByteArrayList parts = line.mid(sheetMark.size()).split(' ');
        const QString path = QString::fromUtf8(QByteArray::fromBase64(parts.value(0)));
        const HitboxSheetPtr onDisk = library.sheets().sheet(path);
        const auto sheetOfPart = [&](int part) {
            Problems warnings;
            const auto sheet = std::make_shared<HitboxSheet>(
                parseHitboxes(QByteArray::fromBase64(parts.value(part)), path, warnings));
            sheet->file = onDisk->file;
            sheet->reading = onDisk->reading;
            return sheet;
        };
        // So that what has happened to the file since counts as another program's change.
        library.sheets().noteSaved(sheetOfPart(1));
        putSheet(scene, -1, sheetOfPart(2));
    }
    // A file that was never saved could not be read.
    for (int index = 0; index < scene.sprites.size(); ++index)
        if (const Sprite& sprite = scene.sprites[index]; sprite.loaded.failure && sprite.hitboxes)
            scene.sprites.edit(index).loaded = library.load(sprite);
}

} // namespace hitscope::gui
