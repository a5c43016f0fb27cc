#include <hitscope/paint/view_cones.h>

#include <hitscope/paint/marks.h>

#include <QPainter>
#include <QPainterPath>

namespace hitscope {

void paintViewCones(QPainter& painter, const Viewport& view, const Scene& scene) {
    // In view pixels: how far the sides of a cone without a range are drawn, and the most that Qt
    // draws quickly.
    constexpr double openEnded = 90, farthest = 100'000;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Piece& piece : scene.pieces) {
        if (!hasLimitedView(piece))
            continue;
        const QPointF eye = view.toView(pixelCentre(pixelAt(piece.position)));
        const double radius = piece.view.range ? *piece.view.range * view.zoom : openEnded;
        const QRectF circle(eye - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
        if (radius > farthest || !circle.intersects(view.rect()))
            continue;
        // Qt's angles go anticlockwise.
        const double start = -piece.view.facing - piece.view.angle / 2;
        QPainterPath outline(eye);
        if (piece.view.angle >= 360) {
            outline.addEllipse(circle);
        } else {
            outline.arcTo(circle, start, piece.view.range ? piece.view.angle : 0);
            if (!piece.view.range)
                outline.arcMoveTo(circle, start + piece.view.angle);
            outline.lineTo(eye);
        }
        painter.strokePath(outline, QPen(QColor(10, 12, 18, 110), 3));
        painter.strokePath(outline, QPen(faded(toColour(Mark::Sample), 190), 1.2));
    }
    painter.restore();
}

} // namespace hitscope
