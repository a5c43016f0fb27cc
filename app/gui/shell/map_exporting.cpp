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
bool askForSquare(QWidget* window, Document& document) {
    bool isGiven = false;
    const int square = QInputDialog::getInt(
        window, "Export Map", "A tabletop needs a grid. How many pixels wide is one square?", 64, 1,
        limits::side, 1, &isGiven);
    return isGiven &&
           document.commit("Set Grid", [&](Scene& scene) { scene.board.square = square; });
}

/// Beside the level that it came from, or else beside the scene, and never with the name of either.
QString suggestedMapName(const Document& document, MapFormat format) {
    const QFileInfo from(document.scene().import ? document.scene().import->file.path
                                                 : document.path());
    const QString stem =
        QFileInfo(from.exists() ? from.fileName() : document.title()).completeBaseName();
    constexpr std::array endings{"-walls", "-foundry", "-fixed", "-obstacles", "-picture"};
    const QString name = portableName(stem + endings.at(static_cast<std::size_t>(format)));
    return from.exists() ? from.dir().filePath(name) : name;
}

void exportMapAs(QWidget* window, Workspace& workspace, MapFormat format, const QString& typeName) {
    Document& document = workspace.document;
    if ((format == MapFormat::Uvtt || format == MapFormat::Foundry) &&
        !document.scene().board.square && !askForSquare(window, document))
        return;
    const PreparedScene scene = document.prepared();
    std::vector<FileType> types;
    for (const QString& suffix : suffixesOf(format, scene.scene()).mid(0, 3))
        types.push_back({typeName, suffix});
    const QString path =
        askFileToWrite(window, "Export Map", suggestedMapName(document, format), types);
    if (path.isEmpty())
        return;
    workspace.exporting.finish(QEventLoop::ExcludeUserInputEvents);
    workspace.exporting.submit(
        [scene, format, path, library = document.library()](const Progress& progress) {
            const ExportedMap exported = exportMap(scene, format, path, *library, progress);
            progress.check();
            Problems notes = exported.notes;
            append(notes, writeFile(path, exported.bytes));
            return notes;
        },
        [&workspace, path, format](const Problems& notes) {
            workspace.tell(
                "Exported " + QFileInfo(path).fileName() +
                    (format == MapFormat::Foundry ? ". Export Map also writes its picture." : "."),
                notes);
        });
}

} // namespace

QMenu* makeMapExportMenu(QWidget* window, Workspace& workspace) {
    auto* menu = new QMenu("Export &Map", window);
    const auto add = [&](MapFormat format, const QString& text, const QString& typeName,
                         const QString& hint) {
        QAction* action = makeAction(
            window, {"exportMap:" + mapFormatWords()[static_cast<int>(format)], text, {}, {}, hint},
            [=, &workspace] { exportMapAs(window, workspace, format, typeName); });
        menu->addAction(action);
        QObject::connect(&workspace.document, &Document::edited, action, [=, &workspace] {
            const Scene& scene = workspace.document.scene();
            action->setEnabled(!suffixesOf(format, scene).isEmpty() &&
                               std::ranges::any_of(scene.sprites, &Sprite::blocksSight));
        });
        action->setEnabled(false);
    };
    add(MapFormat::Uvtt, "As &Universal VTT…", "Universal VTT map",
        "The picture, walls and doors, for most virtual tabletops");
    add(MapFormat::Foundry, "As &Foundry Walls…", "Foundry VTT scene",
        "For a scene's Import Data. It holds no picture");
    add(MapFormat::Picture, "As a P&icture of the Map…", "PNG image",
        "The art alone, to go under Foundry's walls");
    add(MapFormat::Tiled, "As a Copy of Its &Tiled Map…", "Tiled map",
        "With the scene's walls in place of the map's");
    add(MapFormat::Mask, "As a &PNG of All Obstacles…", "PNG image",
        "White where sight is blocked, and transparent elsewhere");
    QObject::connect(&workspace, &Workspace::mapExportRequested, menu,
                     [menu] { menu->popup(QCursor::pos()); });
    return menu;
}

} // namespace hitscope::gui
