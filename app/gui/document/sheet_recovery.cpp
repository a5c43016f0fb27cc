#include "document/sheet_recovery.h"

#include "document/sheets.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>

namespace hitscope::gui {
namespace {

// A comment has the file's path, its text as it was last read or written, and the text that it
// should have.
constexpr QByteArrayView sheetMark = "// hitboxes ";

} // namespace

QByteArray writeSheetComments(const SheetsByPath& openSheets, ArtLibrary& library) {
    QByteArray text;
    for (const HitboxSheetPtr& sheet : findUnsavedSheets(openSheets, library))
        text += sheetMark.toByteArray() + sheet->file.path.toUtf8().toBase64() + ' ' +
                hitboxesText(*library.sheets().sheet(sheet->file.path)).toBase64() + ' ' +
                hitboxesText(*sheet).toBase64() + '\n';
    return text;
}

SheetsByPath restoreSheets(const QByteArray& text, Scene& scene, ArtLibrary& library) {
    SheetsByPath restored;
    for (const QByteArray& line : text.split('\n')) {
        if (!line.startsWith(sheetMark))
            continue;
        const QByteArrayList parts = line.mid(sheetMark.size()).split(' ');
        const QString path = QString::fromUtf8(QByteArray::fromBase64(parts.value(0)));
        const HitboxSheetPtr onDisk = library.sheets().sheet(path);
        const auto parseSheetField = [&](int part) {
            Problems warnings;
            const auto sheet = std::make_shared<HitboxSheet>(
                parseHitboxes(QByteArray::fromBase64(parts.value(part)), path, warnings));
            sheet->file = onDisk->file;
            sheet->loadId = onDisk->loadId;
            return sheet;
        };
        // Record the old text as saved, so that any later change on disk counts as made by another
        // program.
        library.sheets().noteSaved(parseSheetField(1));
        const HitboxSheetPtr edited = parseSheetField(2);
        assignHitboxSheet(scene, -1, edited);
        if (!edited->file.path.isEmpty())
            restored.insert(edited->file.path, edited);
    }
    // Reload the sprites that failed to load because their sheet was never saved.
    for (int index = 0; index < scene.sprites.size(); ++index)
        if (const Sprite& sprite = scene.sprites[index]; sprite.loaded.failure && sprite.hitboxes)
            scene.sprites.edit(index).setLoaded(library.load(sprite));
    return restored;
}

} // namespace hitscope::gui
