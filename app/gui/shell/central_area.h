#pragma once

#include "document/workspace.h"

#include <QPointer>
#include <QWidget>

class QStackedWidget;
class QToolBar;

namespace hitscope::gui {

class Banner;
class Canvas;
class StudyPanel;

/// The middle of the window: the canvas under its legend, a study's picture under its bar, the
/// audit, or the start page.
class CentralArea : public QWidget {
public:
    CentralArea(Workspace& workspace, Canvas& canvas, Banner& banner, QToolBar& legend);

    void add(StudyPanel& study);
    /// The bar shows and hides itself.
    void addBar(QWidget* bar);
    void addPages(QWidget* startPage, QWidget* audit);
    /// Until the scene changes or the canvas is wanted.
    void showStartPage();
    /// Closes whatever has taken the canvas's place.
    void uncoverCanvas();
    /// Gives keyboard focus to the canvas, or to the study picture in its place.
    void focusVisibleView();

private:
    QWidget* chooseFrontView() const;
    void updateVisibleView();

    Workspace& workspace_;
    Canvas& canvas_;
    QToolBar& legend_;
    QStackedWidget* pictures_;
    QWidget* bars_;
    QWidget* startPage_ = nullptr;
    QWidget* audit_ = nullptr;
    bool showsStartPage_ = false;
    std::vector<QPointer<StudyPanel>> studies_;
};

} // namespace hitscope::gui
