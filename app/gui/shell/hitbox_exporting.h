#pragma once

#include "document/workspace.h"

class QWidget;

namespace hitscope::gui {

/// Asks where to, and writes the sprite's hitboxes in the background. It has some.
void exportHitboxes(QWidget* window, Workspace& workspace, const Sprite& shown);

} // namespace hitscope::gui
