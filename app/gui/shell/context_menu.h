#pragma once

#include "document/workspace.h"

class QWidget;

namespace hitscope::gui {

class Canvas;

/// The right-click menu of the canvas and the Scene panel, made of the window's own actions.
void showContextMenu(QWidget* window, Workspace& workspace, const Canvas& canvas,
                     QPoint screenPosition);

} // namespace hitscope::gui
