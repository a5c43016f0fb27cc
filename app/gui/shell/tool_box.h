#pragma once

#include "tools/tool.h"

class QActionGroup;
class QMenu;
class QToolBar;

namespace hitscope::gui {

class Canvas;

/// The tools, their menu and their options on the tool bar.
class ToolBox : public QObject {
    Q_OBJECT

public:
    ToolBox(QWidget* window, Workspace& workspace, Canvas& canvas);

    void fill(QMenu* menu, QToolBar* bar);

signals:
    /// What to do with the tool that is now in hand.
    void hintChanged(const QString& hint);

private:
    void addOptions(QMenu* menu, QToolBar* bar);

    QWidget* window_;
    Workspace& workspace_;
    Canvas& canvas_;
    QActionGroup* group_;
    std::vector<std::unique_ptr<Tool>> tools_;
};

} // namespace hitscope::gui
