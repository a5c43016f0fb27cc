#pragma once

#include "study_panel.h"

#include <hitscope/studies/walk/walk_study.h>

#include <variant>

class QComboBox;
class QMenu;
class QToolButton;

namespace hitscope::gui {

class MovementForm;

/// Everywhere that one body can go, its findings, and the way to whatever is clicked.
class WalkPanel : public StudyPanel {
public:
    WalkPanel(Workspace& workspace, const Study& study);

    void openAgain() override { chooseBody(); }
    /// What is drawn for the current finding, target or place.
    const WalkView& shownWay() const { return way_; }

private:
    /// What the way is shown to: the list's current row, a clicked place, or a target by its id.
    using Goal = std::variant<std::monostate, Vec2, QString>;

    void openChanged() override;
    std::optional<StudyRequest> request() const override;
    void showResult() override;
    void paintOverCanvas(QPainter& painter, const Viewport& view) const override;
    void activateRow(int row, int column) override;

    /// The selected sprite, if it can be one; otherwise the last body, or a guess.
    void chooseBody();
    void setBody(const QString& id);
    void showBodies();
    void showSelection();
    /// Null unless one target is selected.
    const WalkTarget* findSelectedTarget() const;
    void setGoal(const Goal& goal);
    void findWay();
    void addStart();
    void fillPinMenu(QMenu* menu);

    QString body_;
    QStringList listedBodies_;
    QComboBox* bodies_;
    MovementForm* movement_;
    QPushButton* addStart_;
    QToolButton* clearStarts_;
    QLabel* wayLabel_;
    QLabel* unmodelledLabel_;
    QLabel* selectedLabel_;
    QComboBox* solid_;
    Goal goal_;
    WalkView way_;
    /// What `way_` was last asked for.
    std::tuple<std::weak_ptr<const WalkDetails>, Goal, int> wayRequest_;
    JobLane wayLane_{JobLane::Running::Finishes, this};
};

} // namespace hitscope::gui
