#pragma once

#include "document/workspace.h"

class QMenu;
class QWidget;

namespace hitscope::gui {

/// A menu with a command for each format that a scene's walls can be exported in. It also opens
/// when a panel asks for it.
QMenu* makeMapExportMenu(QWidget* window, Workspace& workspace);

} // namespace hitscope::gui
