#pragma once

#include "document/workspace.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QPushButton;

namespace hitscope::gui {

class FloorForm;
class NumberField;

/// Turns parts of the selected pictures, or of every module, into obstacles, and traces those into
/// walls. Each change is an edit, which the canvas shows at once.
class ObstaclePanel : public QWidget {
public:
    explicit ObstaclePanel(Workspace& workspace);

private:
    QWidget* addSliderRow(const QString& id, const QString& label, int most, int sliderMost,
                          int ObstacleRule::*value);
    std::vector<int> findTargetSprites() const;
    void chooseMethod(int index);
    void pickColour(const QString& sprite, QRgb colour, bool removes);
    /// Gives all the pictures `rule_`, once its obstacles have been found in the background.
    void applyRule(const QString& key);
    /// Traces the obstacles in the background, so that the segments can be counted first.
    void prepareTrace();
    void addTrace();
    void refresh();

    Workspace& workspace_;
    /// The rule that the controls show. The scene gets it only when the background job finishes.
    std::optional<ObstacleRule> rule_;
    std::vector<std::function<void()>> refreshers_;
    QLabel* title_;
    QComboBox* method_;
    QFormLayout* form_;
    QWidget* level_;
    QWidget* swatches_;
    QWidget* tolerance_;
    QWidget* specks_;
    QCheckBox* inverted_;
    NumberField* traceTolerance_;
    QPushButton* trace_;
    QLabel* advice_;
    QLabel* traceCount_;
    QWidget* traceRow_;
    FloorForm* floor_;
    /// What was last given to be traced, and the scene with those walls once they are.
    std::tuple<Scene, std::vector<int>, double> traceInput_;
    std::optional<Scene> traced_;
    JobLane ruleLane_{JobLane::Running::Finishes, this};
    JobLane traceLane_{JobLane::Running::StopsIfSlow, this};
};

} // namespace hitscope::gui
