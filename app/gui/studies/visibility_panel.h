#pragma once

#include "studies/study_panel.h"

#include <hitscope/report/studies/visibility.h>

class QCheckBox;

namespace hitscope::gui {

class NumberField;

/// All that a piece sees, live, and what the stepped test wrongly believes it sees.
class VisibilityPanel : public StudyPanel {
public:
    explicit VisibilityPanel(Workspace& workspace);

    /// What the canvas shows; null when there is none.
    const VisibilityStudy* drawn() const { return drawn_.get(); }

private:
    using Inputs = std::tuple<Scene, QString, ViewCone>;

    void follow() override;
    void forget() override;
    void paintOverCanvas(QPainter& painter, const Viewport& view) const override;
    std::optional<ObjectRef> chooseViewer(const PreparedScene& scene) const;
    void receive(const PreparedScene& scene, std::shared_ptr<const VisibilityStudy> study);
    void enableButtons() override;
    void showLeak();
    void setStep(int step);

    std::optional<Inputs> inputs_;
    QString viewer_;
    /// The quick picture for a drag, and the full study with its chart, which follows when it can.
    std::shared_ptr<const VisibilityStudy> drawn_;
    std::shared_ptr<const VisibilityStudy> study_;
    QCheckBox* limited_;
    NumberField* range_;
    NumberField* cone_;
    NumberField* facing_;
    QPushButton* safeStep_;
    QPushButton* leak_;
    JobLane drawing_{JobLane::Running::Finishes, this};
};

} // namespace hitscope::gui
