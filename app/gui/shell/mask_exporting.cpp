#include "shell/mask_exporting.h"

#include "dialogs/file_prompts.h"
#include "document/source_edits.h"
#include "widgets/banner.h"

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/mask_export.h>
#include <hitscope/maps/map_export.h>

#include <QFileInfo>

namespace hitscope::gui {

void exportMask(QWidget* window, Workspace& workspace, Banner& banner, const Sprite& shown,
                bool everyFrame) {
    // The scene may change behind the dialog.
    const auto sprite = std::make_shared<const Sprite>(shown);
    const bool isSheet = everyFrame && sprite->loaded.hasFrames();
    const int threshold =
        sprite->solid.threshold.value_or(workspace.document.scene().settings.effectiveThreshold());
    const QString path = askFileToWrite(
        window, "Export Mask", toPortableFileName(sprite->id + "-mask"), {{"PNG image", "png"}});
    if (path.isEmpty())
        return;
    const auto* linked = std::get_if<FileArt>(&sprite->ownMask.source);
    const bool renews =
        everyFrame && linked != nullptr && QFileInfo(linked->file.path) == QFileInfo(path);
    workspace.exporting.finish(QEventLoop::ExcludeUserInputEvents);
    workspace.exporting.submit(
        [=, library = workspace.document.library()](const Progress& progress) {
            const MaskSheet sheet = isSheet ? maskSheet(*sprite, *library, threshold, progress)
                                            : MaskSheet{{frameMask(*sprite, threshold)}};
            return std::pair(writeMaskSheet(sheet, path, renews), sheet.warning());
        },
        [&workspace, &banner, sprite, path,
         everyFrame](const std::pair<WrittenMask, QString>& result) {
            const auto& [written, warning] = result;
            const QString name = QFileInfo(path).fileName();
            workspace.showNoticeAndNotes("Exported " + name + '.', written.notes);
            if (!warning.isEmpty())
                emit workspace.problemFound({Severity::Warning, path, {}, warning});
            // Linking drops the painted masks, so the file must hold them whole.
            if (everyFrame && warning.isEmpty())
                banner.ask("Link " + sprite->id + " to " + name +
                               "? Then every check tests the mask that your game loads.",
                           {{"linkMask", "Link",
                             [&workspace, sprite, paths = written.paths] {
                                 linkMask(workspace, *sprite, paths);
                             }},
                            {"linkLater", "Not Now", [] {}}});
        });
}

void exportSelectionMask(QWidget* window, Workspace& workspace) {
    const PreparedScene scene = workspace.document.shown();
    const std::vector<int> sprites = workspace.selection.spritesIn(scene);
    const QString path =
        askFileToWrite(window, "Export Mask", "selection-mask", {{"PNG image", "png"}});
    if (!path.isEmpty())
        workspace.write(
            path,
            [scene, sprites](const Progress&) {
                return encodePng(renderSolidMask(scene, sprites));
            },
            ", with all " + counted(std::ssize(sprites), "sprite"));
}

} // namespace hitscope::gui
