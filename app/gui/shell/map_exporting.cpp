#include "shell/map_exporting.h"

#include "dialogs/changes_dialog.h"
#include "dialogs/file_prompts.h"
#include "widgets/parts.h"

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/io/files.h>
#include <hitscope/maps/map_export.h>

#include <QDir>
#include <QInputDialog>
#include <QMenu>
#include <QTimer>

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

void deliverLevelChanges(QWidget* window, Workspace& workspace, const MapWriter& writer,
                         const ExportedMap& exported, const QByteArray& diff) {
    const ChangesAnswer answer = askToWriteChanges(window, exported.changes, diff, exported.notes);
    if (answer == ChangesAnswer::SaveCopy) {
        const QString path = askFileToWrite(
            window, "Export Map", suggestedMapName(workspace.document, writer),
            {{writer.fileType, writer.suffixes(workspace.document.scene()).front()}});
        if (!path.isEmpty())
            workspace.write(path, [bytes = exported.bytes](const Progress&) { return bytes; });
    } else if (answer == ChangesAnswer::Write) {
        workspace.exporting.submit(
            [changes = exported.changes](const Progress&) { return writeChanges(changes); },
            [&workspace](const Problems& notes) {
                workspace.showNoticeAndNotes("Exported the changes to the project.", notes);
            });
    }
}

/// Works out the changes first, so that the user sees them before anything is written.
void exportIntoLevel(QWidget* window, Workspace& workspace, const MapWriter& writer) {
    workspace.exporting.finish(QEventLoop::ExcludeUserInputEvents);
    workspace.exporting.submit(
        [scene = workspace.document.prepared(), &writer,
         library = workspace.document.library()](const Progress& progress) {
            ExportedMap exported =
                exportMap(scene, writer, scene.scene().import->file.path, *library, progress);
            QByteArray diff = formatDiff(exported.changes);
            return std::pair(std::move(exported), std::move(diff));
        },
        [window, &workspace, &writer](const std::pair<ExportedMap, QByteArray>& result) {
            // The lane must be free while the dialog is open.
            QTimer::singleShot(0, window, [=, &workspace, &writer] {
                deliverLevelChanges(window, workspace, writer, result.first, result.second);
            });
        });
}

void exportMapAs(QWidget* window, Workspace& workspace, const MapWriter& writer) {
    Document& document = workspace.document;
    if (writer.changesOwnFiles)
        return exportIntoLevel(window, workspace, writer);
    if (writer.needsGrid != nullptr && !document.scene().board.square &&
        writer.needsGrid(document.scene()) && !askForGridSize(window, document))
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
            append(notes, exported.writeCompanions());
            QStringList names{QFileInfo(path).fileName()};
            for (const auto& [companion, content] : exported.companions)
                names << QFileInfo(companion).fileName();
            return std::pair(notes, names);
        },
        [&workspace, &writer](const std::pair<Problems, QStringList>& written) {
            const auto& [notes, names] = written;
            QStringList sentences{"Exported " + listed(names) + '.'};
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
                               (writer->changesOwnFiles ||
                                std::ranges::any_of(scene.sprites, &Sprite::blocksSight)));
        });
        action->setEnabled(false);
        if (writer->changesOwnFiles)
            QObject::connect(&workspace, &Workspace::levelExportRequested, action,
                             [action, &workspace] {
                                 if (action->isEnabled())
                                     action->trigger();
                                 else
                                     emit workspace.noticed("These shapes belong to a level. Open "
                                                            "that level to edit and export them.");
                             });
    }
    QObject::connect(&workspace, &Workspace::mapExportRequested, menu,
                     [menu] { menu->popup(QCursor::pos()); });
    return menu;
}

} // namespace hitscope::gui
