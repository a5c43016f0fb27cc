#pragma once

#include "document/workspace.h"

#include <QPointer>
#include <QWidget>

class QBoxLayout;
class QStackedWidget;
class QToolBar;

namespace hitscope::gui {

class Banner;
class Canvas;
class StudyPanel;

/// The middle of the window: the canvas over its legend or, while a study is open, the study's bar
/// over its picture.
class CentralArea : public QWidget {
public:
    CentralArea(Workspace& workspace, Canvas& canvas, Banner& banner, QToolBar& legend);

    void add(StudyPanel& study);
    /// The bar shows and hides itself.
    void addBar(QWidget* bar);
    /// Closes a study that has taken the canvas's place.
    void uncoverCanvas();
    /// Gives keyboard focus to the canvas, or to the study picture in its place.
    void focusVisibleView();

private:
    void updateVisibleView();

    Workspace& workspace_;
    Canvas& canvas_;
    QToolBar& legend_;
    QStackedWidget* pictures_;
    QBoxLayout* layout_;
    std::vector<QPointer<StudyPanel>> studies_;
};

} // namespace hitscope::gui
