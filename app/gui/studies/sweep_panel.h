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
    /// The saved scene, not the tick that this panel has put on the canvas.
    PreparedScene sceneToStudy() const override { return document_.prepared(); }
    QString advice() const override;
    void showResult() override;
    void activateRow(int row, int column) override;
    void paintOverCanvas(QPainter& painter, const Viewport& view) const override;
    void openChanged() override;

    void showTime(double time);

    QCheckBox* ghosts_;
    Timeline* timeline_;
};

} // namespace hitscope::gui
