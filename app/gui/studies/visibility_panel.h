#pragma once

#include "study_panel.h"
#include "widgets/view_controls.h"

#include <hitscope/studies/visibility/visibility_study.h>

namespace hitscope::gui {

/// All that a piece sees, live, and what the stepped test wrongly believes it sees; or what each of
/// several sees.
class VisibilityPanel : public StudyPanel {
public:
    VisibilityPanel(Workspace& workspace, const Study& study);

    /// What the canvas shows; null when there is none.
    const VisibilityStudy* drawn() const { return quick_ ? quick_.get() : found(); }

private:
    std::optional<StudyRequest> request() const override;
    void start(const StudyRequest& asked) override;
    void showResult() override;
    void paintOverCanvas(QPainter& painter, const Viewport& view) const override;

    /// These are null for several eyes.
    const VisibilityDetails* ofOneEye() const { return details<VisibilityDetails>(); }
    const VisibilityStudy* found() const;
    std::optional<int> advisedStep() const;
    void showLeak();
    void setStep(int step);

    /// The quick picture for a drag, until the full study with its chart has come.
    std::shared_ptr<const VisibilityStudy> quick_;
    QPushButton* safeStep_;
    QPushButton* leak_;
    QWidget* allEyes_ = nullptr;
    ViewControls view_;
    JobLane drawing_{JobLane::Running::Finishes, this};
};

} // namespace hitscope::gui
