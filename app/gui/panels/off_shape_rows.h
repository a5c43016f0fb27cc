#pragma once

#include "document/workspace.h"

#include <QWidget>

class QCheckBox;

namespace hitscope::gui {

/// A check box in Properties for each shape of the selected sprite that only a script switches on.
class OffShapeRows : public QWidget {
public:
    explicit OffShapeRows(Workspace& workspace);

    void refresh();

private:
    void addBox();

    Workspace& workspace_;
    QStringList names_;
    std::vector<QCheckBox*> boxes_;
};

} // namespace hitscope::gui
