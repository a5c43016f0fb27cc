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
    void openChanged() override { hasZoomed_ = false; }
    void showDisputedPixel();
    QVariant cell(int row, int column, int role) const;

    QPushButton* disputed_;
    ListModel* answers_;
    /// Whether the canvas has zoomed to the disputed pixels. It does so once each time the study is
    /// opened.
    bool hasZoomed_ = false;
};

} // namespace hitscope::gui
