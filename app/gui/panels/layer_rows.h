#pragma once

#include "document/layer_edits.h"
#include "document/workspace.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace hitscope::gui {

class LayerField;

/// The rows of Properties for the layers and masks of the selected sprites.
class LayerRows : public QWidget {
public:
    LayerRows(Workspace& workspace, int labelWidth);

    void refresh();

private:
    Workspace& workspace_;
    QLabel* groupLabel_;
    /// Chooses among the groups of a single sprite.
    QComboBox* group_;
    LayerField* layer_;
    LayerField* mask_;
    std::vector<SpriteShapeGroup> edited_;
};

} // namespace hitscope::gui
