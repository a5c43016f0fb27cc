#pragma once

#include "document/document.h"

class QWidget;

namespace hitscope::gui {

/// Shows which collision groups are tested against which. Each tick edits the scene at once.
void editCollisionGroups(QWidget* parent, Document& document);

} // namespace hitscope::gui
