#pragma once

#include "study_panel.h"

#include <hitscope/report/studies/engines.h>

namespace hitscope::gui {

/// The chosen pair under every engine, and the pixels on which they disagree.
class EnginesPanel : public StudyPanel {
public:
    EnginesPanel(Workspace& workspace, const Study& study);

private:
    void showResult() override;
    QVariant cell(int row, int column, int role) const;

    QPushButton* disputed_;
    ListModel* answers_;
};

} // namespace hitscope::gui
