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
      layout_(column({&banner})) {
    setObjectName("stage");
    pictures_->addWidget(&canvas);
    layout_->addWidget(pictures_, 1);
    layout_->addWidget(&legend);
    setLayout(layout_);
    connect(&workspace, &Workspace::layersChanged, this, &CentralArea::updateVisibleView);
}

void CentralArea::add(StudyPanel& study) {
    studies_.emplace_back(&study);
    addBar(study.bar());
    if (study.picture() != nullptr)
        pictures_->addWidget(study.picture());
}

void CentralArea::addBar(QWidget* bar) {
    layout_->insertWidget(1, bar);
}

void CentralArea::updateVisibleView() {
    const auto covering = std::ranges::find_if(studies_, [](const StudyPanel* study) {
        return study != nullptr && study->coversCanvas();
    });
    QWidget* front = covering != studies_.end() ? (*covering)->picture() : &canvas_;
    // Qt would hand the focus to whatever comes next, and a text field swallows the keys.
    const QWidget* focused = window()->focusWidget();
    const bool hadFocus = focused == pictures_->currentWidget();
    pictures_->setCurrentWidget(front);
    if (hadFocus && focused != front)
        front->setFocus();
    legend_.setVisible(workspace_.view().study.isEmpty());
}

void CentralArea::uncoverCanvas() {
    if (pictures_->currentWidget() != &canvas_)
        workspace_.openStudy({});
}

void CentralArea::focusVisibleView() {
    pictures_->currentWidget()->setFocus();
}

} // namespace hitscope::gui
