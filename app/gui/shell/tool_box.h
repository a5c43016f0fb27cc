#pragma once

#include "tools/tool.h"

class QAction;
class QActionGroup;
class QMenu;
class QToolBar;

namespace hitscope::gui {

class Canvas;
struct ActionSpec;

/// The tools and their menu. The tool bar has those that bear on the selection, and the options of
/// the one in hand.
class ToolBox : public QObject {
    Q_OBJECT

public:
    ToolBox(QWidget* window, Workspace& workspace, Canvas& canvas);

    void fill(QMenu* menu, QToolBar* bar);

signals:
    /// What to do with the tool that is now in hand.
    void hintChanged(const QString& hint);
    /// One other than Select was taken up, and needs the canvas.
    void canvasWanted();

private:
    enum class Bears { Always, OnSprite, OnSight, OnMap };
    struct Entry {
        QAction* action = nullptr;
        /// The tool bar's own action for its button: hiding the tool's would switch off its key.
        QAction* place = nullptr;
        Bears bears = Bears::Always;
        bool hasWidth = false;
    };

    QAction* addTool(QMenu* menu, QToolBar* bar, Bears bears, const ActionSpec& spec,
                     std::unique_ptr<Tool> tool);
    void addOptions(QMenu* menu, QToolBar* bar);
    void showWhatBears();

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
