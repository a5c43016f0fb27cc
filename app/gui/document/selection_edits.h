#pragma once

#include "document/workspace.h"

#include <hitscope/scene/edits.h>

/// Edits of the selected objects, each of which is one undo step.
namespace hitscope::gui {

/// While hitboxes are edited, these two work on the chosen shape.
void duplicateSelection(Workspace& workspace);
void deleteSelection(Workspace& workspace);
/// Leaves out locked sprites.
void selectAllObjects(Workspace& workspace);

/// Each sets the flag on all the selected sprites, or clears it if they all have it.
void toggleBlocksSight(Workspace& workspace);
void toggleCollides(Workspace& workspace);
void toggleLocked(Workspace& workspace);
void toggleHidden(Workspace& workspace);
/// A sprite that is no door yet becomes an open one.
void toggleDoors(Workspace& workspace);

enum class Flip { LeftToRight, TopToBottom };
/// These two move the unlocked sprites as one, about their middle.
void flipSelection(Workspace& workspace, Flip flip);
void turnSelection(Workspace& workspace, double degrees);
/// The art stays where it is.
void centreOrigins(Workspace& workspace);
void restackSelection(Workspace& workspace, Restack where);

} // namespace hitscope::gui
