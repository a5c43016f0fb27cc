#pragma once

#include "document/workspace.h"

#include <QScrollArea>

class QBoxLayout;
class QLabel;
class QToolButton;

namespace hitscope::gui {

class PaintBox;
class TermLabel;
class PlaybackBar;

/// The verdict on the subject as a sentence, the settings that decide it, and the slices and
/// figures behind it.
class VerdictPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit VerdictPanel(Workspace& workspace);

    /// Adds a study's panel under the settings. While a study is open, the slices and figures are
    /// hidden.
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
    PaintBox* heading_;
    QToolButton* pin_;
    QLabel* sentence_;
    PaintBox* slices_;
    PlaybackBar* stepper_;
    QLabel* step_;
    std::array<std::pair<QLabel*, QLabel*>, 4> figures_{};
    QLabel* notes_;
    TermLabel* sliceTerm_;
    QLabel* sliceMeaning_;
    /// One for each study, in the order of their table.
    std::vector<QWidget*> offers_;
    QWidget* details_;
    QWidget* smoothingLink_;
    QToolButton* fitOffer_ = nullptr;
    QWidget* obstaclesOffer_ = nullptr;
    QWidget* sightOffer_ = nullptr;
    QBoxLayout* layout_ = nullptr;
};

} // namespace hitscope::gui
