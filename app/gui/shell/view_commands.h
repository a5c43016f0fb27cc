#pragma once

#include "document/workspace.h"

class QMenu;
class QToolBar;

namespace hitscope::gui {

class Canvas;
struct ActionSpec;

/// The View menu's part that concerns the canvas: the look, the zoom, the overlays and their
/// legend, the theme.
class ViewCommands : public QObject {
public:
    ViewCommands(QWidget* window, Workspace& workspace, Canvas& canvas);
    /// Remembers the view options for the next launch.
    ~ViewCommands() override;

    void fill(QMenu* menu, QToolBar* bar, QToolBar* legend);

private:
    void addLooks(QMenu* menu, QToolBar* bar);
    void addZoom(QMenu* menu, QToolBar* bar);
    void addOverlays(QMenu* menu, QToolBar* legend);
    void addThemes(QMenu* menu);
    void zoomToSubject();
    /// An action that is ticked while `isOn`.
    QAction* makeViewToggle(const ActionSpec& spec,
                            const std::function<bool(const ViewOptions&)>& isOn,
                            const std::function<void(ViewOptions&)>& change);

    QWidget* window_;
    Workspace& workspace_;
    Canvas& canvas_;
};

} // namespace hitscope::gui
