#pragma once

#include <QLabel>

/// Tool tips that explain technical terms.
namespace hitscope::gui {

enum class Term { C, Crop, Stride, Step, Threshold, AlphaHistogram, Engine, SightTest };

/// A tool tip: the term in a sentence or two, under a small picture where one helps.
QString makeTermToolTip(Term term);

/// Underlined with dots, and explains its term when it is pointed at or clicked.
class TermLabel : public QLabel {
public:
    TermLabel(Term term, const QString& text);

    void setTerm(Term term);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* /*event*/) override {}
    void mouseReleaseEvent(QMouseEvent* event) override;
};

} // namespace hitscope::gui
