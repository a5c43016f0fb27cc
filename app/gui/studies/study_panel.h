#pragma once

#include "document/workspace.h"

#include <hitscope/report/studies/study.h>

#include <QWidget>

class QBoxLayout;
class QLabel;
class QPushButton;
class QTreeView;

namespace hitscope::gui {

class ListModel;

/// The panel that follows from a row of the table of studies. While it shows, the study follows the scene in the
/// background, with progress and cancel. It has the row's controls, says what was found or what is lacking, lists the
/// findings, draws over the canvas, and exports. A subclass adds what is particular to one study.
class StudyPanel : public QWidget {
public:
    StudyPanel(Workspace& workspace, const Study& study);

protected:
    /// What to study now; nothing when the scene or the selection lacks what it takes.
    virtual std::optional<StudyRequest> request() const;
    virtual QString advice() const { return study_.advice; }
    /// Whether the result for `before` serves for `now`.
    virtual bool serves(const StudyRequest& before, const StudyRequest& now) const;
    virtual void start(const StudyRequest& asked);
    /// The result as it is to be shown at this moment.
    virtual StudyResultPtr adapted(StudyResultPtr found) const { return found; }
    /// Called whenever the result, or whether it is fresh, may have changed.
    virtual void showResult() {}
    virtual void paintOverCanvas(QPainter& painter, const Viewport& view) const;
    virtual void choose(int row, int column);

    /// Null while there is none.
    template <typename Result>
    const Result* result() const {
        return static_cast<const Result*>(result_.get());
    }
    const std::optional<StudyRequest>& asked() const { return asked_; }
    /// Whether there is a result and no newer one is on its way, so that it is safe to act on.
    bool isFresh() const { return result_ && !lane_.busy(); }
    /// The scene to study. A preview is the study's own doing, so it does not count.
    const PreparedScene& studied() const;
    StudyRequest requestFor(const PreparedScene& scene, const QStringList& subjects = {}) const;
    void refresh();
    /// In place of a result: what to add, or why there is none.
    void advise(const QString& text);

    void addControls(std::initializer_list<QWidget*> controls);
    /// Beside the words, while there is a result.
    void addView(QWidget* view, int stretch);
    /// A click on a bar gives `use` its x.
    void addChart(const QString& id, const QString& name, int stretch, std::function<Chart()> chart,
                  std::function<void(int)> use);
    void putWordsAbove();

    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    Workspace& workspace_;
    Document& document_;
    QBoxLayout* controls_;
    /// Of the findings; null for a study that has none.
    QTreeView* table_ = nullptr;
    JobLane lane_{JobLane::Running::StopsIfSlow, this};

private:
    void addControl(const Option& option);
    void addTable();
    QStringList subjects() const;
    void present(StudyResultPtr found);
    void exportStudy();

    const Study& study_;
    std::optional<StudyRequest> asked_;
    StudyResultPtr result_;
    FindingList findings_;
    /// Each adds what one control stands at.
    std::vector<std::function<void(Options&)>> readers_;
    std::vector<QWidget*> views_;
    ListModel* model_ = nullptr;
    QBoxLayout* body_;
    QLabel* words_;
    QPushButton* export_;
    QPushButton* again_;
    QWidget* jobBar_;
};

/// The study's own view where it has one, and otherwise the plain panel.
StudyPanel* makeStudyPanel(Workspace& workspace, const Study& study);

} // namespace hitscope::gui
