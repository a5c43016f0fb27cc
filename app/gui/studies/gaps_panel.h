#pragma once

#include "study_panel.h"

#include <hitscope/studies/gaps/gaps_study.h>

class QCheckBox;
class QLineEdit;

namespace hitscope::gui {

/// The leaks of a map, ranked, each with its mend and the user's note; and whether the room that is
/// clicked is closed.
class GapsPanel : public StudyPanel {
public:
    GapsPanel(Workspace& workspace, const Study& study);

private:
    bool serves(const StudyRequest& before, const StudyRequest& now) const override;
    void start(const StudyRequest& asked) override;
    void openChanged() override;
    void showResult() override;
    void paintOverCanvas(QPainter& painter, const Viewport& view) const override;

    const LeakStudy& found() const { return *details<GapsDetails>()->study; }
    /// Null while a newer study is on its way, since the leak may be gone.
    const Leak* chosenLeak() const;
    void keepNote();
    /// Before a button acts on it. What has been typed of its note is kept.
    Leak takeChosen();
    void dismiss();
    void mend();
    void putDoor();
    void mendAll();
    void editNote(const QString& label, const Leak& leak,
                  const std::function<void(LeakNote&)>& change);
    void addWitness();
    void findRoom();

    QCheckBox* thin_;
    QPushButton* mend_;
    QPushButton* door_;
    QPushButton* mendAll_;
    QPushButton* dismiss_;
    QPushButton* witness_;
    QLabel* about_;
    QLineEdit* note_;
    QLabel* roomWords_;
    QWidget* chosen_;
    QWidget* send_;
    /// The one whose note is in the field.
    std::optional<Leak> noted_;
    bool showsNext_ = false;
    bool isMendingAll_ = false;
    std::optional<Point> roomAt_;
    /// The room there, and the study that it is of.
    std::optional<Room> room_;
    std::shared_ptr<const LeakStudy> roomOf_;
    JobLane rooms_{JobLane::Running::StopsIfSlow, this};
};

} // namespace hitscope::gui
