#include "shell/export_reminder.h"

#include "document/shape_edits.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <hitscope/base/phrases.h>
#include <hitscope/scene/engine_shapes.h>

#include <QFileInfo>
#include <QMenu>

namespace hitscope::gui {

ExportReminder::ExportReminder(Workspace& workspace) : workspace_(workspace) {
    named(this, "exportReminder", "Shapes that differ from the game's");
    setIcon(themedIcon("warning"));
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setAutoRaise(true);
    setPopupMode(InstantPopup);
    auto* choices = new QMenu(this);
    choices->addAction(makeAction(this, {"exportDifferingShapes", "&Export Hitboxes…"}, [this] {
        workspace_.selection.select({sprite_});
        emit workspace_.shapeExportRequested();
    }));
    choices->addAction(makeAction(this, {"reloadEngineShapes", "&Reload from Game File"}, [this] {
        reloadEngineShapes(workspace_.document, QString(sprite_));
    }));
    setMenu(choices);
    connect(&workspace.document, &Document::edited, this, [this] {
        const Scene earlier = std::exchange(examined_, workspace_.document.scene());
        const bool isRenamed = !sprite_.isEmpty() && !workspace_.document.prepared().find(sprite_);
        if (isRenamed || !hasSameSources(earlier, examined_))
            refresh();
    });
    refresh();
}

void ExportReminder::refresh() {
    const Scene& scene = workspace_.document.scene();
    const std::vector<int> differing = spritesWithDifferingCopies(scene);
    sprite_ = differing.empty() ? QString() : scene.sprites[differing.front()].id;
    setVisible(!differing.empty());
    for (QAction* choice : menu()->actions())
        choice->setEnabled(!differing.empty());
    if (differing.empty())
        return;
    const Sprite& sprite = scene.sprites[differing.front()];
    QString file = printable(QFileInfo(sprite.loaded.engineShapes->file.path).fileName());
    file = fontMetrics().elidedText(file, Qt::ElideMiddle, 200).replace('&', "&&");
    const char* prefix = copyState(sprite) == CopyState::NotExported ? "Shapes not exported to "
                                                                     : "Shapes differ from ";
    setText(prefix + file);
    QStringList advice;
    for (const int index : differing)
        advice << describeCopyMismatch(scene.sprites[index]);
    setToolTip(escapeToolTip(advice.join(' ')));
}

} // namespace hitscope::gui
