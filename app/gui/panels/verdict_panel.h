#pragma once

#include "document/workspace.h"

#include <QScrollArea>

class QBoxLayout;
class QLabel;
class QToolButton;

namespace hitscope {
struct Study;
}

namespace hitscope::gui {

class PaintBox;
class TermLabel;
class PlaybackBar;

/// The open study's result, and the verdict on the subject with the slices and figures behind it.
class VerdictPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit VerdictPanel(Workspace& workspace);

    /// While a study is open it comes first. The verdict follows only if it is about the same
    /// thing.
    void addStudy(QWidget* panel);

    QSize sizeHint() const override { return {284, 600}; }

signals:
    void pinRequested();

protected:
    void changeEvent(QEvent* event) override;

private:
    QLayout* makeFigureGrid();
    /// Adds the two rows of links that open studies and editors.
    void addOfferRows(QBoxLayout* layout);
    void showSections();
    void showAnswers();
    void showPin();
    void showFigures();
    void addSightLineForSubject();
    void showOffers();
    void showNotes();
    void showStep();
    void paintSlices(QPainter& painter, QSize size) const;
    void pickInSlices(QPointF position);

    Workspace& workspace_;
    QLabel* studyTitle_;
    QWidget* verdict_;
    PaintBox* heading_;
    QToolButton* pin_;
    QLabel* sentence_;
    PaintBox* slices_;
    PlaybackBar* stepper_;
    QLabel* step_;
    std::array<std::pair<QLabel*, QLabel*>, 4> figures_{};
    QLabel* notes_;
    TermLabel* sliceTerm_;
    std::vector<std::pair<const Study*, QWidget*>> offers_;
    QWidget* details_;
    QWidget* smoothingLink_;
    QToolButton* fitOffer_ = nullptr;
    QWidget* obstaclesOffer_ = nullptr;
    QWidget* sightOffer_ = nullptr;
    QBoxLayout* layout_ = nullptr;
};

} // namespace hitscope::gui
