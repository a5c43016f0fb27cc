#include "shell/context_menu.h"

#include "canvas/canvas.h"
#include "document/tile_editing.h"

#include <hitscope/studies/study.h>
#include <hitscope/studies/walk/walk_bodies.h>

#include <QMenu>

namespace hitscope::gui {

void showContextMenu(QWidget* window, Workspace& workspace, const Canvas& canvas,
                     QPoint screenPosition) {
    auto* menu = new QMenu(window);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto addEnabled = [&](const QStringList& ids) {
        for (const QString& id : ids)
            if (auto* action = window->findChild<QAction*>(id);
                action != nullptr && action->isEnabled())
                menu->addAction(action);
        menu->addSeparator();
    };
    addEnabled({"locateImage", "zoomToVerdict", "pin", "pinExact", "pinGame", "toggleLine",
                "hitboxTool", "slice"});
    if (workspace.analysis.answers().cover)
        addEnabled({"pinCover"});
    addEnabled(
        {"toggleBlocksSight", "toggleCollides", "toggleDoor", "toggleLocked", "toggleHidden"});
    addEnabled({"copy", "paste", "duplicate", "rename", "delete"});
    if (!workspace.selection.spritesIn(workspace.document.shown()).empty())
        for (const char* id : {"imageMenu", "maskMenu", "hitboxMenu"})
            menu->addMenu(window->findChild<QMenu*>(id));
    const QPoint onCanvas = canvas.viewport()->mapFromGlobal(screenPosition);
    const Vec2 world = canvas.view().toWorld(QPointF(onCanvas));
    if (const std::optional<FileArt> tile = findTileArtAt(workspace.document, pixelAt(world));
        tile && canvas.view().rect().contains(onCanvas))
        menu->addAction("Edit Collision of Tile " + tile->frame, window,
                        [&workspace, tile, world] { editTileShapes(workspace, *tile, world); });
    menu->addSeparator();
    QStringList studies;
    if (const Answers& answers = workspace.analysis.answers(); answers.pair || answers.line)
        for (const Study& study : allStudies())
            if (study.about == answers.question() && study.subjects != Study::Subjects::Body)
                studies << "show:" + study.id.name();
    if (workspace.selection.spritesIn(workspace.document.shown()).size() == 1 &&
        hasFixedCollider(workspace.document.scene()))
        studies << "show:walk";
    addEnabled(studies);
    menu->popup(screenPosition);
}

} // namespace hitscope::gui
