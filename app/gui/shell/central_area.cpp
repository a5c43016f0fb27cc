#include "central_area.h"

#include "canvas/canvas.h"
#include "studies/study_panel.h"
#include "widgets/banner.h"
#include "widgets/parts.h"

#include <QStackedWidget>
#include <QToolBar>

namespace hitscope::gui {

CentralArea::CentralArea(Workspace& workspace, Canvas& canvas, Banner& banner, QToolBar& legend)
    : workspace_(workspace), canvas_(canvas), legend_(legend), pictures_(new QStackedWidget),
      bars_(new QWidget) {
    setObjectName("stage");
    pictures_->addWidget(&canvas);
    // The legend and the bars take turns in one strip, so that the canvas does not move.
    bars_->setLayout(column({&legend}));
    bars_->setFixedHeight(fontMetrics().height() + 17);
    legend.setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
    QVBoxLayout* layout = column({&banner, bars_});
    layout->addWidget(pictures_, 1);
    setLayout(layout);
    connect(&workspace, &Workspace::layersChanged, this, &CentralArea::updateVisibleView);
    connect(&workspace, &Workspace::viewChanged, this, &CentralArea::updateVisibleView);
    connect(&workspace.document, &Document::edited, this, [this] {
        if (std::exchange(showsStartPage_, false))
            updateVisibleView();
    });
}

void CentralArea::addPages(QWidget* startPage, QWidget* audit) {
    startPage_ = startPage;
    audit_ = audit;
    pictures_->addWidget(startPage);
    pictures_->addWidget(audit);
}

void CentralArea::showStartPage() {
    showsStartPage_ = true;
    updateVisibleView();
}

void CentralArea::add(StudyPanel& study) {
    studies_.emplace_back(&study);
    addBar(study.bar());
    if (study.picture() != nullptr)
        pictures_->addWidget(study.picture());
}

void CentralArea::addBar(QWidget* bar) {
    bars_->layout()->addWidget(bar);
}

QWidget* CentralArea::chooseFrontView() const {
    if (workspace_.view().kind == WorkspaceKind::Audit)
        return audit_;
    for (const StudyPanel* study : studies_)
        if (study != nullptr && study->coversCanvas())
            return study->picture();
    return showsStartPage_ && workspace_.view().study.isEmpty() ? startPage_ : &canvas_;
}

void CentralArea::updateVisibleView() {
    QWidget* front = chooseFrontView();
    // Qt would hand the focus to whatever comes next, and a text field swallows the keys.
    const QWidget* focused = window()->focusWidget();
    const bool hadFocus = focused == pictures_->currentWidget() ||
                          (front != pictures_->currentWidget() && pictures_->isAncestorOf(focused));
    pictures_->setCurrentWidget(front);
    if (hadFocus && focused != front)
        front->setFocus();
    const QString& study = workspace_.view().study;
    legend_.setVisible(study.isEmpty() || study == obstacleEditor);
    bars_->setVisible(front != audit_ && front != startPage_);
}

void CentralArea::uncoverCanvas() {
    showsStartPage_ = false;
    workspace_.leaveAudit();
    updateVisibleView();
    if (pictures_->currentWidget() != &canvas_)
        workspace_.openStudy({});
}

void CentralArea::focusVisibleView() {
    pictures_->currentWidget()->setFocus();
}

} // namespace hitscope::gui
