#include "shell/hitbox_exporting.h"

#include "dialogs/export_dialog.h"
#include "dialogs/file_prompts.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/series.h>

#include <QDir>

namespace hitscope::gui {
namespace {

/// For the art that the sprite shows, which need not be what the sheet's file names.
HitboxSheet sheetToExport(const Sprite& sprite) {
    HitboxSheet sheet = withFilterOnShapes(*sprite.sheet(), sprite.physics.filter);
    const auto* file = std::get_if<FileArt>(&sprite.art);
    sheet.image = file != nullptr ? file->file : FilePath();
    sheet.grid = file != nullptr ? file->grid : std::nullopt;
    return sheet;
}

/// Without its suffix. A copy goes beside its original, from where it finds the same images. A
/// sidecar file must keep its name, and the engine deletes one that has no image, so its copy goes
/// outside the project.
QString suggestedName(const ShapeExport& request, const Sprite& sprite) {
    if (const QFileInfo own(request.original); !request.original.isEmpty())
        return request.to->isSidecar ? QDir::home().filePath(own.completeBaseName())
                                     : own.dir().filePath(own.completeBaseName() + "-shapes");
    const QString& image = request.sheet.image.path;
    const QString name = toPortableFileName(image.isEmpty() ? sprite.id : artName(image));
    if (!request.to->isSidecar)
        return name + request.to->nameEnding;
    const QString page =
        sprite.loaded.art ? sprite.loaded.art->frames[sprite.loaded.frame].imageFile : QString();
    return page.isEmpty() || page.startsWith(':') ? name + "-frames.png" : page;
}

} // namespace

void exportHitboxes(QWidget* window, Workspace& workspace, const Sprite& shown) {
    if (!findLevelNode(shown).isEmpty())
        return emit workspace.levelExportRequested();
    // The scene may change behind the dialog.
    const auto sprite = std::make_shared<const Sprite>(shown);
    const auto library = workspace.document.library();
    std::optional<ExportDialog> dialog;
    const bool isCreated = workspace.attempt([&] {
        const QString frameName =
            sprite->loaded.hasFrames() ? sprite->loaded.frameName() : QString();
        dialog.emplace(window, sheetToExport(*sprite), frameName, *library);
    });
    if (!isCreated || dialog->exec() != QDialog::Accepted)
        return;
    ShapeExport request = dialog->request();
    const bool replaces = !request.path.isEmpty();
    if (!replaces) {
        std::vector<FileType> types;
        const QStringList suffixes = request.original.isEmpty()
                                         ? request.to->suffixList().mid(0, 2)
                                         : QStringList(QFileInfo(request.original).suffix());
        for (const QString& suffix : suffixes)
            types.push_back({request.to->fileType, suffix});
        request.path =
            askFileToWrite(window, "Export Hitboxes", suggestedName(request, *sprite), types);
    }
    if (request.path.isEmpty())
        return;
    workspace.exporting.finish(QEventLoop::ExcludeUserInputEvents);
    workspace.exporting.submit(
        [request, replaces, library](const Progress& progress) {
            const ExportedShapes exported = exportShapes(request, *library, progress);
            if (!replaces && wouldReplaceOwnFile(request, exported))
                throw InputError(
                    request.path, {},
                    "it was not written, because it holds more than these shapes; choose another "
                    "name, or click Choose Existing File and overwrite it");
            Problems notes = exported.notes;
            append(notes, writeExport(request, exported));
            return notes;
        },
        [&workspace, replaces, name = QFileInfo(request.path).fileName()](const Problems& notes) {
            workspace.showNoticeAndNotes(
                (replaces ? "Changed the shapes of " : "Exported ") + name + '.', notes);
        });
}

} // namespace hitscope::gui
