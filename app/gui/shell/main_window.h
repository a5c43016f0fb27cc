#pragma once

#include "document/workspace.h"

#include <QMainWindow>

namespace hitscope::gui {

class ArtCommands;
class Canvas;
class Drawer;
class EditCommands;
class FileCommands;
class Opener;
class CentralArea;
class StudyPanel;
class ToolBox;
class VerdictPanel;
class ViewCommands;
class WorkspaceSwitch;

/// Lays out the canvas, the panels and the menus, and connects them. It holds no behaviour of its
/// own.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    /// Opens the files, or the first example when there are none, and offers any work that a crash
    /// left.
    void start(const QStringList& paths);
    Workspace& workspace() { return workspace_; }
    Canvas& canvas() { return *canvas_; }
    Opener& opener();
    /// Gives each part of a study's panel its place.
    void addStudy(StudyPanel& panel);
    /// Whether files are read, the answers are current and the canvas shows them.
    bool isSettled() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addStatusBar();
    void addPages();
    void addSidePanels(QMenu* panels);
    void addLists(QMenu* panels);
    void addStudies(QMenu* menu);
    QDockWidget* addDock(const QString& id, const QString& title, QWidget* panel,
                         Qt::DockWidgetArea area);
    void showPanel(const QString& id);
    void focusPanel(const QString& id);
    void resetLayout();

    Workspace workspace_;
    Canvas* canvas_;
    CentralArea* centralArea_ = nullptr;
    Drawer* drawer_ = nullptr;
    VerdictPanel* verdict_ = nullptr;
    std::unique_ptr<FileCommands> files_;
    std::unique_ptr<EditCommands> edits_;
    std::unique_ptr<ArtCommands> art_;
    std::unique_ptr<ToolBox> tools_;
    std::unique_ptr<ViewCommands> views_;
    std::unique_ptr<WorkspaceSwitch> workspaces_;
};

} // namespace hitscope::gui
