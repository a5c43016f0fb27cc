#pragma once

#include "study_panel.h"

#include <hitscope/studies/sweep/sweep_study.h>

class QCheckBox;

namespace hitscope::gui {

class Timeline;

/// Moves the sprites by their velocities, tick by tick, and lists the pairs that are caught, missed
/// or tunnelled.
class SweepPanel : public StudyPanel {
public:
    SweepPanel(Workspace& workspace, const Study& study);

private:
    std::optional<StudyRequest> request() const override;
    /// The tick that is shown is this study's own doing.
    PreparedScene studied() const override { return document_.prepared(); }
    QString advice() const override;
    void showResult() override;
    void choose(int row, int column) override;
    void paintOverCanvas(QPainter& painter, const Viewport& view) const override;
    void openChanged() override;

    void showTime(double time);

    QCheckBox* ghosts_;
    Timeline* timeline_;
};

} // namespace hitscope::gui
