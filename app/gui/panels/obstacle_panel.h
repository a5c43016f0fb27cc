#pragma once

#include "document/workspace.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QPushButton;

namespace hitscope::gui {

class NumberField;

/// Turns parts of the selected pictures, or of every module, into obstacles, and traces those into
/// walls. Each change is an edit, which the canvas shows at once.
class ObstaclePanel : public QWidget {
public:
    explicit ObstaclePanel(Workspace& workspace);

private:
    QWidget* addDial(const QString& id, const QString& label, int most, int sliderMost,
                     int ObstacleRule::*value);
    std::vector<int> pictures() const;
    void chooseWay(int index);
    void pickColour(const QString& sprite, QRgb colour, bool takesAway);
    /// Gives all the pictures `rule_`, once its obstacles have been found in the background.
    void applyRule(const QString& key);
    void trace();
    void refresh();

    Workspace& workspace_;
    /// As the controls stand, which may be ahead of the scene.
    std::optional<ObstacleRule> rule_;
    std::vector<std::function<void()>> refreshers_;
    QLabel* title_;
    QComboBox* way_;
    QFormLayout* form_;
    QWidget* level_;
    QWidget* swatches_;
    QWidget* tolerance_;
    QWidget* specks_;
    QCheckBox* inverted_;
    NumberField* closeness_;
    QPushButton* trace_;
    QLabel* advice_;
    JobLane finding_{JobLane::Running::Finishes, this};
    JobLane tracing_{JobLane::Running::StopsIfSlow, this};
};

} // namespace hitscope::gui
