#include <hitscope/paint/hitbox_painter.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/pixel/bit_algebra.h>

#include <QPainter>
#include <QPainterPath>

namespace hitscope {
namespace {

constexpr std::int64_t maxTintedPixels = std::int64_t{4096} * 4096;

QPolygonF toViewPolygon(const Viewport& view, const Ring& ring) {
    QPolygonF polygon;
    for (const Vec2 corner : ring)
        polygon << view.toView(corner);
    return polygon;
}

/// With its holes, which run the other way round.
QPainterPath outlineInView(const Viewport& view, const PlacedShape& shape) {
    Ring ring = shape.ring(0.15 / view.zoom);
    if (shape.shape.kind() == HitShapeKind::HalfPlane)
        ring = clipConvexRing(ring, view.visible().grown(8 + static_cast<int>(8 / view.zoom)));
    QPainterPath path;
    path.addPolygon(toViewPolygon(view, ring));
    if (shape.shape.kind() != HitShapeKind::Line)
        path.closeSubpath();
    for (Ring hole : shape.shape.holes()) {
        std::ranges::transform(hole, hole.begin(), shape.toWorld);
        hole = clockwise(hole);
        std::ranges::reverse(hole);
        path.addPolygon(toViewPolygon(view, hole));
        path.closeSubpath();
    }
    return path;
}

/// It points the way of the motion that the shape stops.
void paintOneWayArrow(QPainter& painter, const QRectF& shape, Vec2 direction,
                      const QColor& colour) {
    const double length = std::clamp(std::max(shape.width(), shape.height()) * 0.6, 6.0, 18.0);
    const QPointF half = QPointF(direction.x, direction.y) * (length / 2 / direction.length());
    const QLineF shaft(shape.center() - half, shape.center() + half);
    for (const QPen& pen : {QPen(QColor::fromRgba(darkEdge), 3.4, Qt::SolidLine, Qt::RoundCap),
                            QPen(colour.lighter(150), 1.6, Qt::SolidLine, Qt::RoundCap)}) {
        painter.setPen(pen);
        painter.drawLine(shaft);
        for (const double headAngle : {145.0, -145.0})
            painter.drawLine(
                QLineF::fromPolar(length / 2.5, shaft.angle() + headAngle).translated(shaft.p2()));
    }
}

Qt::PenStyle toPenStyle(HitboxRole role) {
    if (role == HitboxRole::Sensor)
        return Qt::DotLine;
    return role == HitboxRole::Hurt ? Qt::DashLine : Qt::SolidLine;
}

QColor emptyShapeColour() {
    return toColour(Mark::C);
}

} // namespace

QColor toColour(HitboxRole role) {
    if (role == HitboxRole::Body)
        return toColour(Mark::Hitbox);
    if (role == HitboxRole::Sensor)
        return QColor(0xc99bff);
    return QColor(role == HitboxRole::Hit ? 0xff5a4f : 0xa6f04a);
}

void paintRoleIcon(QPainter& painter, HitboxRole role, QPointF centre) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(centre);
    painter.setPen(QPen(QColor::fromRgba(darkEdge), 1.2));
    painter.setBrush(toColour(role));
    if (role == HitboxRole::Body)
        painter.drawRect(QRectF(-4, -4, 8, 8));
    else if (role == HitboxRole::Hit)
        painter.drawPolygon(QPolygonF({{0, -5.5}, {5.5, 4.5}, {-5.5, 4.5}}));
    else if (role == HitboxRole::Sensor)
        painter.drawPolygon(QPolygonF({{0, -5.5}, {5.5, 0}, {0, 5.5}, {-5.5, 0}}));
    else
        painter.drawEllipse(QPointF(), 4.5, 4.5);
    painter.restore();
}

void paintHitboxes(QPainter& painter, const Viewport& view, const PlacedHitboxes& shapes,
                   HitboxLook usualLook) {
    // In the order of HitboxRole.
    constexpr std::array fillAlphas{30, 70, 30, 14};
    // A level's art is busy, and its shapes often follow the grid of its tiles.
    constexpr int tileFillAlpha = 85;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const PlacedHitbox& shape : shapes) {
        const bool isPlainBox =
            shape.hitbox == nullptr && shape.role == HitboxRole::Body && shape.oneWay == Vec2();
        if (isPlainBox || !shape.placed.box().meets(view.visible().grown(2)))
            continue;
        const bool isOff = shape.hitbox != nullptr && shape.hitbox->isOff;
        const HitboxLook look = isOff ? HitboxLook::Faint : usualLook;
        const QPainterPath outline = outlineInView(view, shape.placed);
        const QColor colour = toColour(shape.role);
        const bool isHit = shape.role == HitboxRole::Hit;
        const bool isSolidTile = shape.tile != nullptr && shape.role == HitboxRole::Body;
        const QColor fill = faded(
            colour, isSolidTile ? tileFillAlpha : fillAlphas[static_cast<std::size_t>(shape.role)]);
        const bool isFilled =
            look == HitboxLook::Filled && shape.placed.shape.kind() != HitShapeKind::Line;
        painter.setBrush(isFilled ? QBrush(fill) : QBrush());
        painter.setPen(QPen(QColor(10, 12, 18, look == HitboxLook::Faint ? 0 : 150), 3,
                            Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
        painter.drawPath(outline);
        painter.setBrush(Qt::NoBrush);
        const Qt::PenStyle style = toPenStyle(shape.role);
        if (look == HitboxLook::Faint)
            painter.setPen(QPen(faded(colour, 110), 1, style));
        else
            painter.setPen(QPen(colour, isHit ? 2 : 1.4, style, Qt::FlatCap, Qt::RoundJoin));
        painter.drawPath(outline);
        if (shape.oneWay != Vec2() && look != HitboxLook::Faint)
            paintOneWayArrow(painter, outline.boundingRect(), shape.oneWay, colour);
    }
    painter.restore();
}

void paintCoverage(QPainter& painter, const Viewport& view, const Raster& raster,
                   const std::vector<PlacedShape>& shapes) {
    QPainterPath inside;
    inside.setFillRule(Qt::WindingFill);
    for (const PlacedShape& shape : shapes)
        inside.addPath(outlineInView(view, shape));
    const Box part = intersection(raster.box(), view.visible());
    const QRect area =
        ((inside.boundingRect() | view.toView(part)) & QRectF(view.rect())).toAlignedRect();
    if (inside.isEmpty() || area.isEmpty() || part.area() > maxTintedPixels)
        return;
    const Bitmap solid = raster.bits(part);
    const double ratio = painter.device()->devicePixelRatio();
    // Two layers: the art minus the shapes, then the shapes minus the art. Subtracting in view
    // space keeps the shapes' edges from snapping to world pixels.
    for (const bool isUncovered : {true, false}) {
        QImage layer(area.size() * ratio, QImage::Format_ARGB32_Premultiplied);
        layer.setDevicePixelRatio(ratio);
        layer.fill(0);
        QPainter onLayer(&layer);
        onLayer.translate(-area.topLeft());
        if (isUncovered) {
            paintBits(onLayer, view, solid, part.topLeft(), faded(toColour(Mark::Miss), 160));
        } else {
            onLayer.fillPath(inside, faded(emptyShapeColour(), 70));
            onLayer.fillPath(inside, QBrush(emptyShapeColour(), Qt::BDiagPattern));
        }
        onLayer.setCompositionMode(QPainter::CompositionMode_DestinationOut);
        if (isUncovered)
            onLayer.fillPath(inside, Qt::black);
        else
            paintBits(onLayer, view, solid, part.topLeft(), Qt::black);
        onLayer.end();
        painter.drawImage(area.topLeft(), layer);
    }
}

std::vector<LegendEntry> hitboxLegend(bool withCoverage) {
    std::vector<LegendEntry> legend{{toColour(HitboxRole::Body), "Body"},
                                    {toColour(HitboxRole::Hit), "Hit"},
                                    {toColour(HitboxRole::Hurt), "Hurt"},
                                    {toColour(HitboxRole::Sensor), "Sensor"}};
    if (withCoverage)
        legend.insert(legend.end(), {{toColour(Mark::Miss), "Uncovered art"},
                                     {emptyShapeColour(), "Empty area"}});
    return legend;
}

void paintOwnMask(QPainter& painter, const Viewport& view, const Sprite& sprite,
                  const Raster& raster, const Box& area) {
    // Far out, many pixels share one on screen, and they must be grouped alike in every repaint.
    const Box part = view.zoom < 1 ? raster.box() : intersection(raster.box(), area);
    // Most of a tile layer is floor, which must not go dark.
    const bool isLayer = std::holds_alternative<LayerArt>(sprite.art) && !sprite.hasOwnMask() &&
                         !sprite.solid.obstacles;
    const bool isTraced = sprite.solid.obstacles && !sprite.blocksSight && !sprite.collides;
    if (sprite.loaded.collision == sprite.loaded.picture || isLayer || isTraced || part.empty() ||
        part.area() > maxTintedPixels)
        return;
    const Bitmap masked = raster.showing(sprite.loaded.collision).bits(part);
    // Most of a painted map is floor too, so only its obstacles are tinted.
    if (sprite.solid.obstacles)
        return paintBits(painter, view, masked, part.topLeft(),
                         faded(toColour(Mark::Obstacle), 50));
    Bitmap cleared = raster.showing(sprite.loaded.picture).bits(part);
    Bitmap added = masked;
    subtractBitmap(added, cleared);
    subtractBitmap(cleared, masked);
    paintBits(painter, view, cleared, part.topLeft(), faded(QColor(darkBackdrop), 185));
    paintBits(painter, view, added, part.topLeft(), faded(toColour(Mark::Sample), 130));
}

} // namespace hitscope
