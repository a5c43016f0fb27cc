#include "canvas_item.h"

#include <hitscope/paint/art_painter.h>

#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace hitscope::gui {
namespace {

QRectF toWorldRect(const Viewport& view, const QRectF& part) {
    const Vec2 corner = view.toWorld(part.topLeft());
    return {QPointF(corner.x, corner.y), part.size() / view.zoom};
}

} // namespace

CanvasItem::CanvasItem(const CanvasState& state, Depth depth) : state_(state) {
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
    const Viewport& view = state_.view;
    const QPoint corner =
        painter.worldTransform().map(mapFromScene(view.origin.x, view.origin.y)).toPoint();
    painter.setWorldTransform(QTransform::fromTranslate(corner.x(), corner.y()));
    const QRectF exposed = mapRectToScene(option.exposedRect);
    const QRectF part(view.toView(Vec2{exposed.x(), exposed.y()}), exposed.size() * view.zoom);
    return (part.adjusted(-2, -2, 2, 2) & QRectF(view.rect())).toAlignedRect();
}

void Layer::syncWithState(const CanvasState& before) {
    setBounds(toWorldRect(state_.view, state_.view.rect()));
    if (before.view != state_.view || before.options.marks != state_.options.marks)
        damageAll();
    damageChanges(before);
}

void Layer::damageAll() {
    damaged_ = true;
    update();
}

void Layer::damage(const QRect& part) {
    if (!part.intersects(state_.view.rect()))
        return;
    // Qt pads the part by a pixel and copies it into its cache. At display scales such as 125%,
    // only every fourth pixel of the view is a whole one of the display.
    const auto alignDown = [](int at) { return std::max(at, 0) / 4 * 4; };
    const QRect aligned(QPoint(alignDown(part.left()), alignDown(part.top())),
                        QPoint(alignDown(part.right() + 6) - 3, alignDown(part.bottom() + 6) - 3));
    damaged_ = true;
    update(toWorldRect(state_.view, aligned));
}

void Layer::damage(const Box& area) {
    const Viewport& view = state_.view;
    if (area.empty())
        return;
    const QRectF padded = view.toView(area).adjusted(-markReach, -markReach, markReach, markReach);
    damage((padded & QRectF(view.rect())).toAlignedRect());
}

void Layer::damageSprites(const PreparedScene& before, const PreparedScene& after) {
    if (!after.sharesIdsWith(before))
        return damageAll();
    Box all;
    for (const int sprite : after.scene().sprites.differences(before.scene().sprites))
        for (const PreparedScene* scene : {&before, &after}) {
            const Box extent =
                enclosing(shownBox(*scene, sprite), scene->rasters()[sprite].broadPhaseBox());
            all = enclosing(all, extent);
        }
    damage(all);
}

void Layer::dimIfStale() {
    setOpacity(state_.stale ? 0.3 : 1);
}

void Layer::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/) {
    paintPart(*painter, beginInView(*painter, *option));
}

} // namespace hitscope::gui
