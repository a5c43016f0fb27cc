#pragma once

#include "document/workspace.h"

#include <QWidget>

namespace hitscope::gui {

/// Above the canvas while hitboxes are edited: the pens, and how they draw.
QWidget* makeHitboxBar(Workspace& workspace);

} // namespace hitscope::gui
