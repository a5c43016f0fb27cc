#pragma once

#include "document/workspace.h"

class QWidget;

namespace hitscope::gui {

/// Asks for a range of the edited sprite's frames, and copies shapes of its own frame to them.
void copyShapesToFrames(QWidget* parent, Workspace& workspace);

} // namespace hitscope::gui
