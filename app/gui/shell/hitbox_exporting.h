#pragma once

#include "document/workspace.h"

class QWidget;

namespace hitscope::gui {

/// Asks for a file, and writes the sprite's hitboxes in the background. The sprite must have
/// hitboxes.
void exportHitboxes(QWidget* window, Workspace& workspace, const Sprite& shown);

} // namespace hitscope::gui
