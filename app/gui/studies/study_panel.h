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

/// The panel for one entry of the table of studies. While it is open, it reruns the study in the
/// background whenever the scene changes. It paints over the canvas, has its controls on a bar
/// above the canvas, and itself shows the figures and one sentence. Only a study with widgets of
/// its own needs a subclass.
class StudyPanel : public QWidget {
public:
    StudyPanel(Workspace& workspace, const Study& study);
    /// Also deletes the bar, the list and the picture, which have other parents.
    ~StudyPanel() override;

    const Study& study() const { return study_; }
    bool isOpen() const { return workspace_.view().isOpen(study_.id); }

    /// The main window lays these out, and each shows or hides itself.
    QWidget* bar() const { return bar_; }
    /// The findings, when their table is too wide for the panel; otherwise null.
    QWidget* list() const { return list_; }
    /// What takes the canvas's place while `coversCanvas`; null for a study that paints over it.
    QWidget* picture() const { return picture_; }
    bool coversCanvas() const { return isOpen() && lastRequest_ && picture_ && showsPicture_; }

    /// Called when the user asks for the study while it is open.
    virtual void openAgain() {}

protected:
    /// Called when it has come onto the canvas or left it.
    virtual void openChanged() {}

    /// What to study now; nothing when the scene or the selection lacks what it takes.
    virtual std::optional<StudyRequest> request() const;
    /// For a panel that stands for several studies.
    virtual const Study& chooseStudy(const StudyRequest& /*request*/) const { return study_; }
    virtual QString advice() const { return study_.advice; }
    /// Whether the result for `before` is also valid for `now`.
    virtual bool canReuseResult(const StudyRequest& before, const StudyRequest& now) const;
    virtual void start(const StudyRequest& asked);
    /// The result as it is to be shown at this moment.
    virtual StudyResultPtr adaptResult(StudyResultPtr found) const { return found; }
    /// Called whenever the result, or whether it is fresh, may have changed.
    virtual void showResult() {}
    virtual void paintOverCanvas(QPainter& painter, const Viewport& view) const;
    virtual void activateRow(int row, int column);

    /// Null while there is none.
    const StudyResult* result() const { return result_.get(); }
    /// Null while there is no result, or its details are of another type.
    template <typename T>
    const T* details() const {
        return result_ ? result_->details<T>() : nullptr;
    }
    const std::optional<StudyRequest>& lastRequest() const { return lastRequest_; }
    /// Whether there is a result and no newer one is on its way, so that it is safe to act on.
    bool isFresh() const { return result_ && !lane_.busy(); }
    /// The scene to study: the one shown, without previews.
    virtual PreparedScene sceneToStudy() const;
    StudyRequest requestFor(const PreparedScene& scene, const QStringList& subjects = {}) const;
    void refresh();
    QString messageText() const;
    /// In place of a result: what to add, or why there is none.
    void showMessage(const QString& text);

    void addControls(std::initializer_list<QWidget*> controls);
    /// Adds a widget at the top of the panel, or under its sentence. The subclass shows and hides
    /// it. Call these after every `addView`.
    void addHeader(QWidget* head) { body_->insertWidget(0, head); }
    void addFooter(QWidget* foot) { body_->insertWidget(body_->count() - 1, foot); }
    /// Adds a widget over the table in `list`.
    void addAboveList(QWidget* widget) { listHeader_->addWidget(widget); }
    /// Adds a widget above the figures. It shows while there is a result and `isShown`, if given,
    /// returns true.
    void addView(QWidget* view, int stretch, std::function<bool()> isShown = {});
    /// A click on a bar gives `use` its x. A chart with no bars is hidden.
    void addChart(const QString& id, const QString& name, int stretch, std::function<Chart()> chart,
                  std::function<void(int)> use);

    Workspace& workspace_;
    Document& document_;
    QPointer<QWidget> picture_;
    QPointer<QWidget> list_;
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
    void addTable();
    QStringList subjects() const;
    void setResult(StudyResultPtr found);
    /// Drops the result, cancels the job, and shows `text` instead.
    void discardResult(const QString& text);
    void showFigures();
    /// Works out the slow last part of a result, if it has one.
    void finishResult();
    void handleViewChange(const ViewOptions& before);
    void exportStudy();

    const Study& study_;
    std::optional<StudyRequest> lastRequest_;
    /// The first subject of the latest request since the study was opened.
    QString lastSubject_;
    StudyResultPtr result_;
    FindingList findings_;
    /// Each adds the value of one control to the options.
    std::vector<std::function<void(Options&)>> optionReaders_;
    std::vector<View> views_;
    ListModel* model_ = nullptr;
    QPointer<QWidget> bar_;
    QBoxLayout* listHeader_ = nullptr;
    QBoxLayout* controls_;
    QBoxLayout* body_;
    QFormLayout* figures_;
    QLabel* textLabel_;
    QPushButton* export_;
    QPushButton* runButton_;
    QWidget* jobBar_;
    JobLane finishLane_{JobLane::Running::StopsIfSlow, this};
};

/// The study's own subclass where it has one, and otherwise the plain panel.
StudyPanel* makeStudyPanel(Workspace& workspace, const Study& study);

} // namespace hitscope::gui
