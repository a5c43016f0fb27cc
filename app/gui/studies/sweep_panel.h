#pragma once

#include "document/workspace.h"

#include <hitscope/motion/sweep.h>

#include <QWidget>

class QCheckBox;
class QLabel;
class QTreeView;

namespace hitscope::gui {

class ListModel;
class NumberField;
class Timeline;

/// Moves the sprites by their velocities, tick by tick, and lists the pairs that are caught, missed or tunnelled.
class SweepPanel : public QWidget {
public:
    explicit SweepPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void follow();
    void receive(std::shared_ptr<const Sweep> found);
    QVariant cell(int row, int column, int role) const;
    void showTime(double time);
    void goTo(int row, int column);
    void paintGhosts(QPainter& painter, const Viewport& view) const;

    Workspace& workspace_;
    std::optional<std::pair<Scene, int>> inputs_;
    std::shared_ptr<const Sweep> sweep_;
    NumberField* ticks_;
    QCheckBox* ghosts_;
    Timeline* timeline_;
    QLabel* words_;
    ListModel* model_;
    QTreeView* table_;
    JobLane lane_{JobLane::Running::StopsIfSlow, this};
};

} // namespace hitscope::gui
