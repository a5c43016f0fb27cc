#pragma once

#include "document/workspace.h"

class QAction;
class QMainWindow;
class QMenu;
class QToolBar;

namespace hitscope::gui {

class Drawer;

/// The buttons that choose a workspace, and the panels that each one shows.
class WorkspaceSwitch : public QObject {
public:
    WorkspaceSwitch(QMainWindow* window, Workspace& workspace, Drawer& drawer);

    void fill(QMenu* menu, QToolBar* bar);
    /// Call it once the window has its panels.
    void start();
    /// From now on, the Level workspace has the Project tab.
    void offerProject();

private:
    void handleViewChange(const ViewOptions& before);
    void showTabs();

    QMainWindow* window_;
    Workspace& workspace_;
    Drawer& drawer_;
    std::vector<QAction*> actions_;
    /// As it was when the audit took the docks' room.
    QByteArray dockLayout_;
    bool hasProject_ = false;
};

} // namespace hitscope::gui
