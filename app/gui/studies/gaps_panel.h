#pragma once

#include "study_panel.h"

#include <hitscope/studies/gaps/gaps_study.h>

class QCheckBox;
class QLineEdit;

namespace hitscope::gui {

/// The leaks of a map, ranked, each with its fix and the user's note; and whether the room that is
/// clicked is closed.
class GapsPanel : public StudyPanel {
public:
    GapsPanel(Workspace& workspace, const Study& study);

private:
    bool canReuseResult(const StudyRequest& before, const StudyRequest& now) const override;
    void start(const StudyRequest& asked) override;
    void openChanged() override;
    void showResult() override;
    void paintOverCanvas(QPainter& painter, const Viewport& view) const override;

    const LeakStudy& found() const { return *details<GapsDetails>()->study; }
    /// Null while a newer study is on its way, since the leak may be gone.
    const Leak* chosenLeak() const;
    void saveNote();
    /// Saves the note that is being typed, and returns a copy of the selected leak for a button to
    /// act on.
    Leak beginLeakAction();
    void dismiss();
    void fixLeak();
    void addDoorToDoorway();
    void fixAllLeaks();
    void editNote(const QString& label, const Leak& leak,
                  const std::function<void(LeakNote&)>& change);
    void addTestLine();
    void findRoom();

    QCheckBox* thin_;
    QPushButton* fix_;
    QPushButton* door_;
    QPushButton* fixAll_;
    QPushButton* dismiss_;
    QPushButton* testLine_;
    QLabel* leakLabel_;
    QLineEdit* note_;
    QLabel* roomLabel_;
    QWidget* leakActions_;
    QWidget* exportRow_;
    /// The one whose note is in the field.
    std::optional<Leak> notedLeak_;
    bool revealsNextLeak_ = false;
    bool isFixingAll_ = false;
    std::optional<Point> roomPoint_;
    /// The room at the clicked point, and the study that it was found in.
    std::optional<Room> room_;
    std::shared_ptr<const LeakStudy> roomStudy_;
    JobLane roomLane_{JobLane::Running::StopsIfSlow, this};
};

} // namespace hitscope::gui
