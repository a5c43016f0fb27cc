#pragma once

#include "study_panel.h"

#include <hitscope/studies/safe_step/safe_step_study.h>

namespace hitscope::gui {

/// The largest step that jumps no wall, and the place that limits it.
class SafeStepPanel : public StudyPanel {
public:
    SafeStepPanel(Workspace& workspace, const Study& study);

private:
    std::optional<StudyRequest> request() const override { return requestIfWalls(); }
    bool serves(const StudyRequest& before, const StudyRequest& now) const override {
        return hasSameWalls(before.scene, now.scene);
    }
    void showResult() override;

    const SafeStep& found() const { return result<SafeStepResult>()->safe; }

    QPushButton* use_;
    QPushButton* show_;
};

} // namespace hitscope::gui
