#include "document/sheets.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>

#include <QFileInfo>

namespace hitscope::gui {

std::vector<HitboxSheetPtr> findUnsavedSheets(SheetsByPath sheets, ArtLibrary& library) {
    HitboxFileCache& cache = library.sheets();
    // Undoing the first edit takes a sheet out of the scene, and the file may have been saved
    // since.
    for (const HitboxSheetPtr& undone : cache.unedited())
        if (const QString& path = undone->file.path;
            !sheets.contains(path) && QFileInfo::exists(path) && !cache.sheet(path)->failure)
            sheets.insert(path, undone);
    std::vector<HitboxSheetPtr> unsaved;
    std::ranges::copy_if(sheets, std::back_inserter(unsaved),
                         [&](const HitboxSheetPtr& sheet) { return cache.isUnsaved(sheet); });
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

HitboxSheetPtr findSheetForArt(const SheetsByPath& sheets, ArtLibrary& library,
                               const FileArt& art) {
    for (const HitboxSheetPtr& sheet : sheets)
        if (!sheet->isForeign && !sheet->image.path.isEmpty() && isSheetFor(*sheet, art))
            return sheet;
    const HitboxSheetPtr beside = library.sheets().beside(art);
    if (!beside)
        return nullptr;
    const QString& path = beside->file.path;
    const HitboxSheetPtr unedited = library.sheets().unedited().value(path, beside);
    return sheets.value(path, unedited);
}

void shareSheet(Scene& scene, const Sprite& sprite, const HitboxSheetPtr& sheet) {
    const FileArt art = std::get<FileArt>(sprite.art);
    const QString replaced = sprite.hitboxes ? sprite.hitboxes->file.path : QString();
    for (int index = 0; index < scene.sprites.size(); ++index) {
        const HitboxSheetPtr& old = scene.sprites[index].hitboxes;
        if (const auto* own = std::get_if<FileArt>(&scene.sprites[index].art);
            own != nullptr && (!old || (old->isForeign && old->file.path == replaced)) &&
            own->file.path == art.file.path && own->grid == art.grid && own->node.isEmpty())
            scene.sprites.edit(index).hitboxes = sheet;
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

} // namespace hitscope::gui
