#pragma once

#include <QScrollArea>

class QBoxLayout;

namespace hitscope::gui {

class Opener;

/// Takes the canvas's place in a new scene, and offers what there is to open.
class StartPage : public QScrollArea {
    Q_OBJECT

public:
    /// Its links trigger the window's own actions.
    StartPage(QWidget* window, Opener& opener);

signals:
    void dismissed();

protected:
    void showEvent(QShowEvent* event) override;

private:
    Opener& opener_;
    QBoxLayout* recent_;
};

} // namespace hitscope::gui
