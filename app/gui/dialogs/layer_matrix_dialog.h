#pragma once

#include "document/document.h"

class QWidget;

namespace hitscope::gui {

/// Shows who detects or is blocked by whom, and the names of the layers. Each change edits the
/// scene at once.
void editLayerMatrix(QWidget* parent, Document& document);

} // namespace hitscope::gui
