#pragma once

#include "study_panel.h"
#include "widgets/view_controls.h"

#include <hitscope/studies/visibility/visibility_study.h>

namespace hitscope::gui {

/// The area that one piece sees, with the leaks of the stepped test and the map's safe step; or the
/// area that each of several pieces sees. Without a piece it has only the safe step.
class VisibilityPanel : public StudyPanel {
public:
    VisibilityPanel(Workspace& workspace, const Study& study);

    /// What the canvas shows; null when there is none.
    const VisibilityStudy* drawn() const { return quickResult_ ? quickResult_.get() : found(); }

private:
    std::optional<StudyRequest> request() const override;
    const Study& chooseStudy(const StudyRequest& request) const override;
    void start(const StudyRequest& asked) override;
    void showResult() override;
    void paintOverCanvas(QPainter& painter, const Viewport& view) const override;

    /// These two return null when there are several viewers.
    const VisibilityDetails* singleViewerDetails() const { return details<VisibilityDetails>(); }
    const VisibilityStudy* found() const;
    /// Null unless some step jumps a wall.
    const SafeStep* findLimitedStep() const;
    std::optional<int> advisedStep() const;
    void showLeak();
    void setStep(int step);

    /// A fast result without the chart, shown during a drag until the full study finishes.
    std::shared_ptr<const VisibilityStudy> quickResult_;
    QPushButton* safeStep_;
    QPushButton* leak_;
    QPushButton* limit_;
    bool showsLimit_ = false;
    QWidget* allEyes_ = nullptr;
    ViewControls viewControls_;
    JobLane quickLane_{JobLane::Running::Finishes, this};
};

} // namespace hitscope::gui
