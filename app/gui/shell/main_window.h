#pragma once

#include "document/workspace.h"

#include <QMainWindow>

class QTabWidget;

namespace hitscope::gui {

class ArtCommands;
class Canvas;
class EditCommands;
class FileCommands;
class Opener;
class ToolBox;
class ViewCommands;

/// Lays out the canvas, the panels and the menus, and connects them. It holds no behaviour of its own.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    /// Opens the files, or the first example when there are none, and offers any work that a crash left.
    void start(const QStringList& paths);
    Workspace& workspace() { return workspace_; }
    Canvas& canvas() { return *canvas_; }
    Opener& opener();
    /// Whether files are read, the answers are current and the canvas shows them.
    bool isSettled() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addSidePanels(QMenu* panels);
    void addLowerPanels(QMenu* panels);
    void addHelp(QMenu* menu);
    QDockWidget* addDock(const QString& id, const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    void showPanel(const QString& id);
    void focusPanel(const QString& id);
    void resetLayout();
    void showContextMenu(QPoint screenPosition);

    Workspace workspace_;
    Canvas* canvas_;
    QTabWidget* tabs_;
    std::unique_ptr<FileCommands> files_;
    std::unique_ptr<EditCommands> edits_;
    std::unique_ptr<ArtCommands> art_;
    std::unique_ptr<ToolBox> tools_;
    std::unique_ptr<ViewCommands> views_;
};

/// The names, style and icon that the window expects of its application.
void setUpApplication();

} // namespace hitscope::gui
