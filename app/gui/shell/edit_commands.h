#pragma once

#include "document/clipboard_editor.h"
#include "document/pins.h"
#include "widgets/parts.h"

class QMenu;

namespace hitscope::gui {

class Canvas;

/// The Edit menu and the commands that arrange the selection.
class EditCommands : public QObject {
    Q_OBJECT

public:
    EditCommands(QWidget* window, Workspace& workspace, Canvas& canvas);

    void fillEditMenu(QMenu* menu);
    void fillSpriteMenu(QMenu* menu);
    void togglePin(PinKind kind = PinKind::Shown);
    ClipboardEditor& clipboard() { return clipboard_; }

signals:
    void renameRequested();
    void searchRequested();
    /// A tick of a trace cannot be edited, so pinning gives this scene to be saved.
    void tickPinned(const hitscope::Scene& scene);

private:
    enum class Needs { Nothing, Objects, OneObject, TwoObjects, Sprites, Subject };

    void add(QMenu* menu, const ActionSpec& spec, Needs needs, std::function<void()> run);
    /// A scene that the audit hides must not be edited unseen.
    bool showsScene() const { return workspace_.view().kind != WorkspaceKind::Audit; }
    void enableActions();

    QWidget* window_;
    Workspace& workspace_;
    Document& document_;
    Selection& selection_;
    Canvas& canvas_;
    std::vector<std::pair<QAction*, Needs>> actions_;
    ClipboardEditor clipboard_;
};

} // namespace hitscope::gui
