#pragma once

#include "study_panel.h"

#include <hitscope/studies/engines/engines_study.h>

namespace hitscope::gui {

/// The chosen pair under every engine, and the pixels on which they disagree.
class EnginesPanel : public StudyPanel {
public:
    EnginesPanel(Workspace& workspace, const Study& study);

private:
    void showResult() override;
    void openChanged() override { framed_ = false; }
    QVariant cell(int row, int column, int role) const;

    QPushButton* disputed_;
    ListModel* answers_;
    /// The pixels in dispute are few, so the canvas goes close to them, once.
    bool framed_ = false;
};

} // namespace hitscope::gui
