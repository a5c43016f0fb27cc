#include <hitscope/paint/map_painter.h>

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>

#include <QPainter>

namespace hitscope {

void paintMap(QPainter& painter, const Viewport& view, const PreparedScene& scene) {
    ArtPainter(painter, view, view.rect(), Look::Art).paintSprites(scene);
    MarkPainter(painter, view, view.rect()).paintOwnMasks(scene);
    painter.setOpacity(0.5);
    ArtPainter hidden(painter, view, view.rect(), Look::Mask);
    scene.obstacles().forEachMeeting(view.visible(), [&](const BoxIndex::Item& item) {
        if (scene.scene().sprites[item.id].display.hidden)
            hidden.paintRaster(scene.obstacle(item.id));
    });
    painter.setOpacity(1);
}

void paintRing(QPainter& painter, QPointF centre, double radius, const QColor& colour) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(QColor::fromRgba(darkEdge), 5), QPen(colour, 2.5)}) {
        painter.setPen(pen);
        painter.drawEllipse(centre, radius, radius);
    }
    painter.restore();
}

} // namespace hitscope
