#pragma once

#include "tools/tool.h"

class QAction;
class QActionGroup;
class QMenu;
class QToolBar;

namespace hitscope::gui {

class Canvas;
struct ActionSpec;

/// The tools and their menu. The tool bar shows the tools that apply to the selection, and the
/// active tool's options.
class ToolBox : public QObject {
    Q_OBJECT

public:
    ToolBox(QWidget* window, Workspace& workspace, Canvas& canvas);

    void fill(QMenu* menu, QToolBar* bar);

signals:
    /// How to use the active tool.
    void hintChanged(const QString& hint);
    /// A tool other than Select was chosen, and needs the canvas.
    void canvasWanted();

private:
    /// When a tool is shown in the tool bar.
    enum class ToolContext { Always, OnSprite, OnSight, OnMap };
    struct Entry {
        QAction* action = nullptr;
        /// The tool bar's own action for its button: hiding the tool's would switch off its key.
        QAction* barAction = nullptr;
        ToolContext context = ToolContext::Always;
        bool hasWidth = false;
    };

    QAction* addTool(QMenu* menu, QToolBar* bar, ToolContext context, const ActionSpec& spec,
                     std::unique_ptr<Tool> tool);
    void addObstacleTools(QMenu* menu, QToolBar* bar);
    void addOptions(QMenu* menu, QToolBar* bar);
    /// Keeps the active tool in step with the document, the open editor and the Escape key.
    void connectToolSwitching(QAction* hitboxes, QAction* wand);
    void updateToolVisibility();

    QWidget* window_;
    Workspace& workspace_;
    Canvas& canvas_;
    QActionGroup* group_;
    std::vector<std::unique_ptr<Tool>> tools_;
    std::vector<Entry> entries_;
    QAction* width_ = nullptr;
    QAction* grid_ = nullptr;
};

} // namespace hitscope::gui
