#pragma once

#include "document/workspace.h"

#include <hitscope/studies/study.h>

#include <QBoxLayout>
#include <QPointer>
#include <QWidget>

class QFormLayout;
class QLabel;
class QPushButton;
class QTreeView;

namespace hitscope::gui {

class ListModel;

using StudyResultPtr = std::shared_ptr<const StudyResult>;

/// The panel that follows from a row of the table of studies. While it is open, the study follows
/// the scene in the background, with progress and cancel. Its picture is over the canvas, its
/// controls are on a bar above that, and the panel itself has the figures and one sentence. Only
/// a study with widgets of its own needs a subclass.
class StudyPanel : public QWidget {
public:
    StudyPanel(Workspace& workspace, const Study& study);
    /// Takes its other parts along.
    ~StudyPanel() override;

    const Study& study() const { return study_; }
    bool isOpen() const { return workspace_.view().isOpen(study_.id); }

    /// The window gives these their places, and each shows or hides itself.
    QWidget* bar() const { return bar_; }
    /// The findings, when their table is too wide for the panel; otherwise null.
    QWidget* list() const { return list_; }
    /// What takes the canvas's place while `coversCanvas`; null for a study that paints over it.
    QWidget* picture() const { return picture_; }
    bool coversCanvas() const { return isOpen() && asked_ && picture_ && showsPicture_; }

protected:
    /// Called when it has been opened or closed.
    virtual void openChanged() {}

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
    const StudyResult* result() const { return result_.get(); }
    /// Null while there is no result, or its details are of another type.
    template <typename T>
    const T* details() const {
        return result_ ? result_->details<T>() : nullptr;
    }
    const std::optional<StudyRequest>& asked() const { return asked_; }
    /// Whether there is a result and no newer one is on its way, so that it is safe to act on.
    bool isFresh() const { return result_ && !lane_.busy(); }
    /// The scene to study. A preview is the study's own doing, so it does not count.
    virtual PreparedScene studied() const;
    StudyRequest requestFor(const PreparedScene& scene, const QStringList& subjects = {}) const;
    void refresh();
    QString words() const;
    /// In place of a result: what to add, or why there is none.
    void advise(const QString& text);

    void addControls(std::initializer_list<QWidget*> controls);
    /// At the top of the panel, or under its sentence. These are the subclass's to show and hide,
    /// and come after the views.
    void addHead(QWidget* head) { body_->insertWidget(0, head); }
    void addFoot(QWidget* foot) { body_->insertWidget(body_->count() - 1, foot); }
    /// Above the figures, while there is a result and `isShown`, if given, agrees.
    void addView(QWidget* view, int stretch, std::function<bool()> isShown = {});
    /// A click on a bar gives `use` its x. A chart with no bars is hidden.
    void addChart(const QString& id, const QString& name, int stretch, std::function<Chart()> chart,
                  std::function<void(int)> use);

    Workspace& workspace_;
    Document& document_;
    QPointer<QWidget> picture_;
    bool showsPicture_ = true;
    /// Of the findings; null for a study that has none.
    QTreeView* table_ = nullptr;
    JobLane lane_{JobLane::Running::StopsIfSlow, this};

private:
    struct View {
        QWidget* widget;
        std::function<bool()> isShown;
    };

    void addControl(const Option& option);
    void addButton(const StudyButton& button);
    /// Nothing while the button is disabled.
    std::optional<StudyAction> currentAction(const StudyButton& button) const;
    void perform(const StudyAction& action);
    /// The study's own buttons, and then whatever the subclass shows.
    void updateWidgets();
    void addTable();
    QStringList subjects() const;
    void present(StudyResultPtr found);
    /// Drops the result and the job, and says this instead.
    void forget(const QString& text);
    void showFigures();
    void followView(const ViewOptions& before);
    void exportStudy();

    const Study& study_;
    std::optional<StudyRequest> asked_;
    /// Since the study was opened.
    QString lastSubject_;
    StudyResultPtr result_;
    FindingList findings_;
    /// Each adds what one control stands at.
    std::vector<std::function<void(Options&)>> readers_;
    std::vector<std::pair<const StudyButton*, QPushButton*>> buttons_;
    std::vector<View> views_;
    ListModel* model_ = nullptr;
    QPointer<QWidget> bar_;
    QPointer<QWidget> list_;
    QBoxLayout* controls_;
    QBoxLayout* body_;
    QFormLayout* figures_;
    QLabel* words_;
    QPushButton* export_;
    QPushButton* again_;
    QWidget* jobBar_;
};

/// The study's own subclass where it has one, and otherwise the plain panel.
StudyPanel* makeStudyPanel(Workspace& workspace, const Study& study);

} // namespace hitscope::gui
