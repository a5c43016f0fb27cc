#pragma once

#include "document/workspace.h"

class QWidget;

namespace hitscope::gui {

class Banner;

/// Asks for a file, writes the mask of the frame shown or of `everyFrame`, and offers to link the
/// scene to it.
void exportMask(QWidget* window, Workspace& workspace, Banner& banner, const Sprite& shown,
                bool everyFrame);
/// The same for all the selected sprites as they lie, in one picture.
void exportSelectionMask(QWidget* window, Workspace& workspace);

} // namespace hitscope::gui
