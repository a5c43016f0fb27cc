#pragma once

#include "document/workspace.h"

class QWidget;

namespace hitscope::gui {

class Banner;

/// In place of every mask that the sprite has. Its art must then be loaded again.
void setMask(Sprite& sprite, const ArtSource& mask, bool isSheet = false);

/// Asks for a file, writes the mask of the frame shown or of `everyFrame`, and offers to link the
/// scene to it.
void exportMask(QWidget* window, Workspace& workspace, Banner& banner, const Sprite& shown,
                bool everyFrame);
/// The same for all the selected sprites as they lie, in one picture.
void exportSelectionMask(QWidget* window, Workspace& workspace);

} // namespace hitscope::gui
