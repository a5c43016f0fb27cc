#pragma once

#include "document/workspace.h"
#include "widgets/view_controls.h"

#include <QWidget>

class QLineEdit;

namespace hitscope::gui {

/// The rows of Properties for the size, team and view cone of the selected pieces.
class PieceRows : public QWidget {
public:
    explicit PieceRows(Workspace& workspace);

    /// With no pieces, the rows are hidden.
    void showPieces(const std::vector<ObjectRef>& selected);

private:
    Workspace& workspace_;
    NumberField* size_;
    QLineEdit* team_;
    ViewControls view_;
};

} // namespace hitscope::gui
