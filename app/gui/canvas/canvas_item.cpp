#include "canvas_item.h"

#include <hitscope/paint/art_painter.h>

#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace hitscope::gui {
namespace {

QRectF worldRect(const Viewport& view, const QRectF& part) {
    const Vec2 corner = view.toWorld(part.topLeft());
    return {QPointF(corner.x, corner.y), part.size() / view.zoom};
}

} // namespace

CanvasItem::CanvasItem(const Showing& showing, Depth depth) : showing_(showing) {
    setZValue(static_cast<int>(depth));
    setFlag(ItemUsesExtendedStyleOption);
}

void CanvasItem::setBounds(const QRectF& bounds) {
    if (bounds.topLeft() - bounds_.topLeft() == QPointF() && bounds.size() == bounds_.size())
        return;
    prepareGeometryChange();
    bounds_ = bounds;
}

QRect CanvasItem::beginInView(QPainter& painter, const QStyleOptionGraphicsItem& option) const {
    const Viewport& view = showing_.view;
    const QPoint corner =
        painter.worldTransform().map(mapFromScene(view.origin.x, view.origin.y)).toPoint();
    painter.setWorldTransform(QTransform::fromTranslate(corner.x(), corner.y()));
    const QRectF exposed = mapRectToScene(option.exposedRect);
    const QRectF part(view.toView(Vec2{exposed.x(), exposed.y()}), exposed.size() * view.zoom);
    return (part.adjusted(-2, -2, 2, 2) & QRectF(view.rect())).toAlignedRect();
}

void Layer::follow(const Showing& before) {
    setBounds(worldRect(showing_.view, showing_.view.rect()));
    if (before.view != showing_.view || before.options.marks != showing_.options.marks)
        damageAll();
    damageChanges(before);
}

void Layer::damageAll() {
    damaged_ = true;
    update();
}

void Layer::damage(const QRect& part) {
    if (!part.intersects(showing_.view.rect()))
        return;
    // Qt pads the part by a pixel and copies it into its cache. At display scales such as 125%,
    // only every fourth pixel of the view is a whole one of the display.
    const auto down = [](int at) { return std::max(at, 0) / 4 * 4; };
    const QRect whole(QPoint(down(part.left()), down(part.top())),
                      QPoint(down(part.right() + 6) - 3, down(part.bottom() + 6) - 3));
    damaged_ = true;
    update(worldRect(showing_.view, whole));
}

void Layer::damage(const Box& area) {
    const Viewport& view = showing_.view;
    if (!area.empty())
        damage((view.toView(area).adjusted(-markReach, -markReach, markReach, markReach) &
                QRectF(view.rect()))
                   .toAlignedRect());
}

void Layer::damageSprites(const PreparedScene& before, const PreparedScene& after) {
    if (!after.sharesIdsWith(before))
        return damageAll();
    Box all;
    for (const int sprite : after.scene().sprites.differences(before.scene().sprites))
        for (const PreparedScene* scene : {&before, &after})
            all = enclosing(all,
                            enclosing(shownBox(*scene, sprite), scene->rasters()[sprite].reach()));
    damage(all);
}

void Layer::dimIfStale() {
    setOpacity(showing_.stale ? 0.3 : 1);
}

void Layer::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/) {
    paintPart(*painter, beginInView(*painter, *option));
}

} // namespace hitscope::gui
