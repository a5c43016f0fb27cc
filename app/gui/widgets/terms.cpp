#include "terms.h"

#include <hitscope/formats/image/images.h>
#include <hitscope/paint/marks.h>

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <map>

namespace hitscope::gui {
namespace {

constexpr QSize termPictureSize(240, 84);
constexpr QRgb termWallColour = 0xff9aa3b2;

void drawOverlapBox(QPainter& painter) {
    const QRect a(40, 10, 90, 48);
    const QRect b(100, 30, 96, 44);
    for (const auto& [box, colour] :
         {std::pair(a, QColor(0x3d8bdb)), std::pair(b, QColor(0x2fa37c))}) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(faded(colour, 190));
        painter.drawEllipse(box);
        painter.setPen(toColour(Mark::Box));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(box);
    }
    painter.setPen(QPen(toColour(Mark::C), 2));
    painter.drawRect(a & b);
    painter.drawText(a & b, Qt::AlignCenter, "C");
}

void drawStride(QPainter& painter) {
    constexpr int columns = 12;
    for (int number = 0; number < columns * 4; ++number) {
        const QRect cell(18 + number % columns * 17, 8 + number / columns * 17, 15, 15);
        const bool touches = number == 18 || number == 19 || number == 31;
        painter.fillRect(cell, touches ? toColour(Mark::Overlap) : QColor(0x2b303c));
        painter.setPen(QPen(toColour(Mark::Sample), 2));
        if (number % 5 == 0)
            painter.drawRect(cell.adjusted(1, 1, -1, -1));
    }
}

void drawSight(QPainter& painter, bool withCrop) {
    const QLineF line(24, 62, 216, 22);
    painter.fillRect(QRect(130, 6, 8, 72), QColor(termWallColour));
    painter.setPen(QPen(toColour(Mark::Name), 1, Qt::DashLine));
    if (withCrop)
        painter.drawRect(QRectF(line.p1(), line.p2()).normalized());
    painter.setPen(QPen(toColour(Mark::Diagonal), 1.4));
    painter.drawLine(line);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0x3d8bdb));
    for (const QPointF end : {line.p1(), line.p2()})
        painter.drawEllipse(end, 8, 8);
    for (int sample = 1; sample < 6 && !withCrop; ++sample)
        paintSymbol(painter, Mark::Sample, line.pointAt(sample / 6.0));
}

void drawThreshold(QPainter& painter) {
    for (int cell = 0; cell < 12; ++cell) {
        painter.fillRect(18 + cell * 17, 10, 16, 22, faded(0x3d8bdb, 10 + cell * 22));
        painter.fillRect(18 + cell * 17, 38, 16, 22,
                         cell < 5 ? QColor(0x2b303c) : QColor(termWallColour));
    }
    painter.setPen(toColour(Mark::Name));
    painter.drawLine(QLineF(102.5, 4, 102.5, 80));
    painter.drawText(QRect(18, 62, 84, 18), Qt::AlignCenter, "clear");
    painter.drawText(QRect(103, 62, 118, 18), Qt::AlignCenter, "solid");
}

void drawCorners(QPainter& painter) {
    painter.fillRect(92, 14, 28, 28, QColor(termWallColour));
    painter.fillRect(120, 42, 28, 28, QColor(termWallColour));
    painter.setPen(QPen(toColour(Mark::Diagonal), 1.4));
    painter.drawLine(84, 78, 156, 6);
}

struct TermDefinition {
    const char* words = nullptr;
    void (*draw)(QPainter&) = nullptr;
};

TermDefinition defineTerm(Term term) {
    switch (term) {
    case Term::C:
        return {"The <b>overlap box (C)</b> is where two sprites' bounding boxes intersect. The "
                "game draws each sprite into it, off screen, and looks there for a pixel that is "
                "solid in both.",
                drawOverlapBox};
    case Term::Crop:
        return {"The <b>line's bounding box</b> is the rectangle between its two ends. The game "
                "crops the obstacle bitmap to it, and samples its diagonal.",
                [](QPainter& painter) { drawSight(painter, true); }};
    case Term::Stride:
        return {"The <b>stride</b> is how the game saves time on a collision: it samples only "
                "every Nth pixel of the overlap box, row by row (blue). A small contact (orange) "
                "can fall between them.",
                drawStride};
    case Term::Step:
        return {"The <b>step</b> is how far apart the game reads the pixels of a sight line "
                "(blue). A wall that is thinner can fall between two of them.",
                [](QPainter& painter) { drawSight(painter, false); }};
    case Term::Threshold:
        return {"Alpha is how opaque a pixel is, from 0 to 255. The <b>threshold</b> is the lowest "
                "alpha that counts as solid. Raise it to keep glow and soft edges from colliding.",
                drawThreshold};
    case Term::AlphaHistogram:
        return {"The <b>alpha histogram</b> shows how many pixels of this art have each alpha, on "
                "a log scale. Those that are solid are blue. The band under them is the verdict at "
                "each threshold: green where the game finds the contact, magenta where it misses "
                "it, and grey where there is none."};
    case Term::SightTest:
        return {"The <b>sight test</b> samples the line at every step, or tests it exactly. A line "
                "may pass exactly between the corners of two solid pixels. That blocks it, unless "
                "the corners are <b>open</b>.",
                drawCorners};
    case Term::Engine:
        break;
    }
    return {"The <b>engine</b> that your game is made with. Each has its own usual threshold, and "
            "its own way to place a sprite that stands between two pixels."};
}

} // namespace

QString makeTermToolTip(Term term) {
    static std::map<Term, QString> cache;
    QString& tip = cache[term];
    if (const TermDefinition definition = defineTerm(term); tip.isEmpty()) {
        QString picture;
        if (definition.draw != nullptr) {
            QImage image(termPictureSize * 2, QImage::Format_RGB32);
            image.fill(darkBackdrop);
            QPainter painter(&image);
            painter.scale(2, 2);
            painter.setRenderHint(QPainter::Antialiasing);
            definition.draw(painter);
            painter.end();
            picture = QString("<img src='%1' width='%2' height='%3'><br>")
                          .arg(pngDataUri(image))
                          .arg(termPictureSize.width())
                          .arg(termPictureSize.height());
        }
        tip = QString("<table width='%1'><tr><td>%2%3</td></tr></table>")
                  .arg(termPictureSize.width())
                  .arg(picture, definition.words);
    }
    return tip;
}

TermLabel::TermLabel(Term term, const QString& text) {
    setTextFormat(Qt::PlainText);
    setText(text);
    setCursor(Qt::WhatsThisCursor);
    setTerm(term);
}

void TermLabel::setTerm(Term term) {
    setToolTip(makeTermToolTip(term));
    setAccessibleDescription(QString(defineTerm(term).words).remove("<b>").remove("</b>"));
}

void TermLabel::paintEvent(QPaintEvent* event) {
    QLabel::paintEvent(event);
    QPainter painter(this);
    const QRect words = style()->itemTextRect(fontMetrics(), contentsRect(),
                                              static_cast<int>(alignment()), true, text());
    for (int x = words.left(); x < words.right(); x += 3)
        painter.fillRect(x, std::min(words.bottom(), height() - 1), 1, 1,
                         palette().color(QPalette::PlaceholderText));
}

void TermLabel::mouseReleaseEvent(QMouseEvent* event) {
    QToolTip::showText(event->globalPosition().toPoint(), toolTip(), this);
}

} // namespace hitscope::gui
