#pragma once

#include "tools/tool.h"

#include <map>

class QAction;
class QActionGroup;
class QMenu;
class QToolBar;

namespace hitscope::gui {

class Canvas;
class ToolOptions;
struct ActionSpec;

/// The tools and their menu. The tool bar has those of the workspace, and every tool's key works in
/// all workspaces.
class ToolBox : public QObject {
    Q_OBJECT

public:
    ToolBox(QWidget* window, Workspace& workspace, Canvas& canvas);

    void fill(QMenu* menu, QToolBar* tools, QToolBar* options);

signals:
    /// How to use the active tool.
    void hintChanged(const QString& hint);
    /// A tool other than Select was chosen, and needs the canvas.
    void canvasWanted();

private:
    /// `width` is the option that the Width field edits while the tool is active.
    void addTool(const ActionSpec& spec, std::unique_ptr<Tool> tool,
                 int ViewOptions::*width = nullptr);
    void addSpriteTools();
    void addSightTools();
    void addObstacleTools();
    /// Keeps the active tool in step with the document, the open editor and the Escape key.
    void connectToolSwitching();
    void fillToolBar();

    QWidget* window_;
    Workspace& workspace_;
    Canvas& canvas_;
    QActionGroup* group_;
    QMenu* menu_ = nullptr;
    QToolBar* bar_ = nullptr;
    ToolOptions* options_ = nullptr;
    std::vector<std::unique_ptr<Tool>> tools_;
    std::map<QString, QAction*> actions_;
};

} // namespace hitscope::gui
