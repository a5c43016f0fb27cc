#include "wall_snapping.h"

#include <hitscope/geometry/rings.h>
#include <hitscope/scene/edits.h>

#include <QPainter>

namespace hitscope::gui {

std::optional<WallPoint> findWallPointAt(const PreparedScene& scene, const ToolEvent& event,
                                         std::optional<Vec2> without) {
    const double reach = 8 / event.view.zoom;
    const Box around = Box::spanning(pixelAt(event.world), pixelAt(event.world))
                           .grown(static_cast<int>(reach) + 1);
    std::optional<WallPoint> best;
    const auto rank = [&](const WallPoint& point) {
        return std::pair(!point.isVertex, (point.at - event.world).length());
    };
    const auto consider = [&](const WallPoint& point) {
        if (rank(point).second <= reach && (!best || rank(point) < rank(*best)))
            best = point;
    };
    for (int index = 0; index < scene.rasters().size() && !event.control(); ++index) {
        const Sprite& sprite = scene.scene().sprites[index];
        if (!scene.rasters()[index].box().meets(around) || sprite.display.hidden ||
            asWallShape(sprite) == nullptr)
            continue;
        const std::vector<Vec2> path = computeWallPath(sprite);
        for (std::size_t next = 1; next < path.size(); ++next) {
            const Vec2 from = path[next - 1], to = path[next];
            for (const Vec2 vertex : {from, to})
                if (vertex != without)
                    consider({vertex, true, from, to});
            if (from != without && to != without) {
                const double fraction = closestFractionOnSegment(snapped(event.world, 1), from, to);
                consider({roundToNineDecimals(from + (to - from) * fraction), false, from, to});
            }
        }
    }
    return best;
}

void paintWallPoint(QPainter& painter, const Viewport& view, const WallPoint& point) {
    const QRectF mark(view.toView(point.at) - QPointF(6, 6), QSizeF(12, 12));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(QColor(10, 12, 18, 180), 4), QPen(Qt::white, 1.5)}) {
        painter.setPen(pen);
        if (point.isVertex)
            painter.drawRect(mark);
        else
            painter.drawEllipse(mark);
    }
}

} // namespace hitscope::gui
