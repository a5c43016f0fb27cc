#include <hitscope/paint/cover_painter.h>

#include <hitscope/geometry/runs.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/marks.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/scene/walls.h>

#include <QPainter>

namespace hitscope {
namespace {

/// A triangle for each range of directions in which some pixel is seen.
std::vector<QPolygonF> makeSightWedges(const Viewport& view, Point eye, const CoverField& field) {
    struct Edge {
        double angle;
        Vec2 point;
    };
    const Vec2 from = pixelCentre(eye);
    const Vec2 axis = pixelCentre(field.area.centre()) - from;
    const auto makeEdge = [&](Point pixel) {
        const Vec2 point = pixelCentre(pixel + field.area.topLeft());
        return Edge{std::atan2(cross(axis, point - from), dot(axis, point - from)), point};
    };
    std::vector<std::pair<Edge, Edge>> ranges;
    for (int y = 0; y < field.seen.height(); ++y)
        forEachRunInRow(field.seen, y, true, [&](int left, int right) {
            auto& [first, last] =
                ranges.emplace_back(makeEdge({left, y}), makeEdge({right - 1, y}));
            if (first.angle > last.angle)
                std::swap(first, last);
        });
    std::ranges::sort(ranges, {}, [](const auto& range) { return range.first.angle; });
    const double pixelAngle = 2 / axis.length();
    std::vector<QPolygonF> wedges;
    for (auto range = ranges.begin(); range != ranges.end();) {
        auto [first, last] = *range;
        for (; range != ranges.end() && range->first.angle <= last.angle + pixelAngle; ++range)
            last = std::ranges::max(last, range->second, {}, &Edge::angle);
        wedges.push_back(
            QPolygonF({view.toView(first.point), view.toView(from), view.toView(last.point)}));
    }
    return wedges;
}

} // namespace

void paintCover(QPainter& painter, const Viewport& view, Point eye, const CoverField& field) {
    const QColor seenColour = toColour(Mark::Hit);
    if (!field.area.contains(eye)) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        for (const QPolygonF& wedge : makeSightWedges(view, eye, field)) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(faded(seenColour, 45));
            painter.drawPolygon(wedge);
            painter.setPen(QPen(faded(seenColour, 170), 1));
            painter.drawPolyline(wedge);
        }
        painter.restore();
    }
    Bitmap hidden = field.target;
    subtractBitmap(hidden, field.seen);
    paintBits(painter, view, hidden, field.area.topLeft(), faded(darkBackdrop, 150));
    paintBits(painter, view, field.seen, field.area.topLeft(), faded(seenColour, 90));
}

void paintWallDirections(QPainter& painter, const Viewport& view, const PreparedScene& scene) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor::fromRgba(darkEdge), 1));
    scene.conditionalWalls().forEachMeeting(view.visible(), [&](const BoxIndex::Item& item) {
        const Sprite& wall = scene.scene().sprites[item.id];
        const BlockingSide side = computeWorldRule(wall).blocksFrom;
        if (side == BlockingSide::Both || wall.display.hidden)
            return;
        painter.setBrush(QColor(chooseWallColour(wall)));
        const std::vector<Vec2> path = computeWallPath(wall);
        for (std::size_t index = 1; index < path.size(); ++index) {
            const QLineF segment(view.toView(path[index - 1]), view.toView(path[index]));
            if (segment.length() < 12)
                continue;
            const QPointF along = (segment.p2() - segment.p1()) * (5 / segment.length());
            const QPointF toLeft(2 * along.y(), -2 * along.x());
            const QPointF middle = segment.center();
            painter.drawPolygon(
                QPolygonF({middle - along, middle + along,
                           side == BlockingSide::Left ? middle + toLeft : middle - toLeft}));
        }
    });
    painter.restore();
}

} // namespace hitscope
