#pragma once

#include "study_panel.h"

#include <hitscope/report/studies/visibility.h>

namespace hitscope::gui {

/// All that a piece sees, live, and what the stepped test wrongly believes it sees.
class VisibilityPanel : public StudyPanel {
public:
    VisibilityPanel(Workspace& workspace, const Study& study);

    /// What the canvas shows; null when there is none.
    const VisibilityStudy* drawn() const { return quick_ ? quick_.get() : found(); }

private:
    std::optional<StudyRequest> request() const override;
    void start(const StudyRequest& asked) override;
    void showResult() override;
    bool hasCharts() const override { return !found()->chart.empty(); }
    void paintOverCanvas(QPainter& painter, const Viewport& view) const override;

    const VisibilityStudy* found() const;
    void showLeak();
    void setStep(int step);

    /// The quick picture for a drag, until the full study with its chart has come.
    std::shared_ptr<const VisibilityStudy> quick_;
    QPushButton* safeStep_;
    QPushButton* leak_;
    JobLane drawing_{JobLane::Running::Finishes, this};
};

} // namespace hitscope::gui
