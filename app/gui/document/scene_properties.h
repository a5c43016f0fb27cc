#pragma once

#include "document/workspace.h"

/// Edits of what belongs to the scene as a whole.
namespace hitscope::gui {

/// Works even while a trace is shown.
void setReportNotes(Document& document, const QString& notes);
/// A map keeps its grid in the scene. For any other scene it is a view option.
void setGridSize(Workspace& workspace, double size);

} // namespace hitscope::gui
