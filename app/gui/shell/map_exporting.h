#pragma once

#include "document/workspace.h"

class QMenu;
class QWidget;

namespace hitscope::gui {

/// A command for each format that a scene's walls can be sent back in. It also opens when a panel
/// asks for it.
QMenu* makeMapExportMenu(QWidget* window, Workspace& workspace);

} // namespace hitscope::gui
