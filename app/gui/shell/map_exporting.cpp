#include "shell/map_exporting.h"

#include "dialogs/file_prompts.h"
#include "widgets/parts.h"

#include <hitscope/base/limits.h>
#include <hitscope/io/files.h>
#include <hitscope/maps/map_export.h>

#include <QDir>
#include <QInputDialog>
#include <QMenu>

namespace hitscope::gui {
namespace {

/// False when the user backs out.
bool askForGridSize(QWidget* window, Document& document) {
    bool accepted = false;
    const int square = QInputDialog::getInt(
        window, "Export Map", "A tabletop needs a grid. How many pixels wide is one square?", 64, 1,
        limits::side, 1, &accepted);
    return accepted &&
           document.commit("Set Grid", [&](Scene& scene) { scene.board.square = square; });
}

/// Beside the level that it came from, or else beside the scene, and never with the name of either.
QString suggestedMapName(const Document& document, const MapWriter& writer) {
    const QFileInfo from(document.scene().import ? document.scene().import->file.path
                                                 : document.path());
    const QString stem =
        QFileInfo(from.exists() ? from.fileName() : document.title()).completeBaseName();
    const QString name = toPortableFileName(stem + writer.nameEnding);
    return from.exists() ? from.dir().filePath(name) : name;
}

void exportMapAs(QWidget* window, Workspace& workspace, const MapWriter& writer) {
    Document& document = workspace.document;
    if (writer.needsGrid && !document.scene().board.square && !askForGridSize(window, document))
        return;
    const PreparedScene scene = document.prepared();
    std::vector<FileType> types;
    for (const QString& suffix : writer.suffixes(scene.scene()).mid(0, 3))
        types.push_back({writer.fileType, suffix});
    const QString path =
        askFileToWrite(window, "Export Map", suggestedMapName(document, writer), types);
    if (path.isEmpty())
        return;
    workspace.exporting.finish(QEventLoop::ExcludeUserInputEvents);
    workspace.exporting.submit(
        [scene, &writer, path, library = document.library()](const Progress& progress) {
            const ExportedMap exported = exportMap(scene, writer, path, *library, progress);
            progress.check();
            Problems notes = exported.notes;
            append(notes, writeFile(path, exported.bytes));
            return notes;
        },
        [&workspace, path, &writer](const Problems& notes) {
            QStringList sentences{"Exported " + QFileInfo(path).fileName() + '.'};
            if (writer.nextStep != nullptr)
                sentences << writer.nextStep;
            workspace.showNoticeAndNotes(sentences.join(' '), notes);
        });
}

} // namespace

QMenu* makeMapExportMenu(QWidget* window, Workspace& workspace) {
    auto* menu = new QMenu("Export &Map", window);
    std::vector<const MapWriter*> writers = allMapWriters();
    std::ranges::stable_sort(writers, {},
                             [](const MapWriter* writer) { return writer->menu.order; });
    for (const MapWriter* writer : writers) {
        const QString name = QString("exportMap:") + writer->word;
        QAction* action = makeAction(window, {name, writer->menu.text, {}, {}, writer->menu.hint},
                                     [=, &workspace] { exportMapAs(window, workspace, *writer); });
        menu->addAction(action);
        QObject::connect(&workspace.document, &Document::edited, action, [=, &workspace] {
            const Scene& scene = workspace.document.scene();
            action->setEnabled(!writer->suffixes(scene).isEmpty() &&
                               std::ranges::any_of(scene.sprites, &Sprite::blocksSight));
        });
        action->setEnabled(false);
    }
    QObject::connect(&workspace, &Workspace::mapExportRequested, menu,
                     [menu] { menu->popup(QCursor::pos()); });
    return menu;
}

} // namespace hitscope::gui
