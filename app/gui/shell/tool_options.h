#pragma once

#include "document/workspace.h"

#include <QWidget>

class QComboBox;
class QMenu;

namespace hitscope::gui {

class NumberField;

/// Snapping, the grid's size and the tool's width. A field that does not apply is disabled and not
/// hidden, so that nothing moves.
class ToolOptions : public QWidget {
public:
    explicit ToolOptions(Workspace& workspace);

    void addActionsTo(QMenu* menu, QWidget* window);
    /// Null for a tool that has no width.
    void editWidth(int ViewOptions::*width);

private:
    void refresh();

    Workspace& workspace_;
    QComboBox* snap_;
    NumberField* grid_;
    NumberField* width_;
    int ViewOptions::*editedWidth_ = &ViewOptions::wallWidth;
};

} // namespace hitscope::gui
