#include "wall_tools.h"

#include <hitscope/base/phrases.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/maps/modules.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/scene/edits.h>

#include <QPainter>

namespace hitscope::gui {
namespace {

bool exceedsDragDistance(QPointF pressed, const ToolEvent& event) {
    return (event.position - pressed).manhattanLength() >= 4;
}

void paintGuide(QPainter& painter, QPointF from, QPointF to) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(selectionColour);
    for (const QPen& pen : {QPen(QColor(10, 12, 18, 180), 4), QPen(selectionColour, 2)}) {
        painter.setPen(pen);
        painter.drawLine(from, to);
        for (const QPointF end : {from, to})
            painter.drawEllipse(end, 2, 2);
    }
}

} // namespace

Vec2 SnappingTool::snapPointer(const ToolEvent& event, std::optional<Vec2> anchor) {
    onWall_ = findWallPointAt(start() != nullptr ? *start() : document_.prepared(), event, anchor);
    if (onWall_) {
        pointer_ = onWall_->at;
        return pointer_;
    }
    // An odd width is centred on a pixel and an even one on a corner, so that both come out round.
    if (workspace_.view().snap == Snap::Grid)
        pointer_ = snapToGrid(event.world);
    else if (workspace_.view().wallWidth % 2 == 1)
        pointer_ = pixelCentre(pixelAt(event.world));
    else
        pointer_ = snapped(event.world, 1);
    if (anchor && event.shift()) {
        const Vec2 reach = pointer_ - *anchor;
        const double side = std::max(std::abs(reach.x), std::abs(reach.y));
        // 0.414 is tan 22.5°, which rounds the direction to the nearest 45°.
        const auto snapComponent = [&](double part) {
            return std::abs(part) < side * 0.414 ? 0 : std::copysign(side, part);
        };
        pointer_ = *anchor + Vec2{snapComponent(reach.x), snapComponent(reach.y)};
    }
    return pointer_;
}

void SnappingTool::paint(QPainter& painter, const Viewport& view,
                         const PreparedScene& /*shown*/) const {
    if (onWall_)
        paintWallPoint(painter, view, *onWall_);
}

void SnappingTool::forget() {
    Tool::forget();
    onWall_.reset();
}

std::vector<Vec2> WallTool::chain() const {
    const auto object = document_.prepared().find(wall_);
    if (object && object->isSprite &&
        asWallShape(document_.scene().sprites[object->index]) != nullptr)
        return computeWallPath(document_.scene().sprites[object->index]);
    return first_ ? std::vector{*first_} : std::vector<Vec2>();
}

void WallTool::extendTo(Vec2 point) {
    std::vector<Vec2> path = before_;
    if (point != path.back())
        path.push_back(point);
    const bool drawn = editFromStart("Draw Wall", [&](Scene& scene) {
        // On a painted map, grey would be lost.
        const QRgb colour = hasBoard(scene) ? wallColour : Shape().colour;
        if (before_.size() > 1)
            setPath(scene.sprites.edit(start()->spriteIndex(wall_)), path);
        else if (path.size() > 1)
            wall_ = addObstacle(scene, makeWallSprite(path, workspace_.view().wallWidth, colour),
                                "wall");
    });
    if (drawn && path.size() > 1)
        selection_.select({wall_});
}

void WallTool::press(const ToolEvent& event) {
    pressedAt_ = event.position;
    isDrag_ = false;
    begin();
    before_ = chain();
    if (!before_.empty())
        return extendTo(snapPointer(event, before_.back()));
    first_ = snapPointer(event);
    before_ = {*first_};
}

void WallTool::drag(const ToolEvent& event) {
    isDrag_ = isDrag_ || exceedsDragDistance(pressedAt_, event);
    if (isDrag_ && first_)
        extendTo(snapPointer(event, before_.back()));
}

void WallTool::release(const ToolEvent& /*event*/) {
    const std::vector<Vec2> path = chain();
    SnappingTool::forget();
    if ((isDrag_ && before_.size() == 1) || (path.size() > 2 && path.front() == path.back()))
        forget();
}

void WallTool::hover(const ToolEvent& event) {
    snapPointer(event, first_ ? std::optional(chain().back()) : std::nullopt);
}

void WallTool::doubleClick(const ToolEvent& /*event*/) {
    forget();
}

void WallTool::activate(const ToolEvent& event) {
    press(event);
    extendTo(*first_ + Vec2{0, 31});
    forget();
}

bool WallTool::handleEnter() {
    return handleEscape();
}

bool WallTool::handleEscape() {
    const bool wasChaining = first_.has_value();
    forget();
    return wasChaining;
}

void WallTool::forget() {
    SnappingTool::forget();
    first_.reset();
    wall_.clear();
}

void WallTool::paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const {
    if (first_ && start() == nullptr)
        paintGuide(painter, view.toView(chain().back()), view.toView(pointer_));
    SnappingTool::paint(painter, view, shown);
}

void DoorTool::press(const ToolEvent& event) {
    pressedAt_ = event.position;
    isDrag_ = false;
    begin();
    from_ = snapPointer(event);
}

void DoorTool::drag(const ToolEvent& event) {
    isDrag_ = isDrag_ || exceedsDragDistance(pressedAt_, event);
    if (isDrag_)
        placeDoor(from_, snapPointer(event));
}

void DoorTool::release(const ToolEvent& /*event*/) {
    if (!isDrag_ && onWall_ && onWall_->from != onWall_->to) {
        const Vec2 segment = onWall_->to - onWall_->from;
        const double doorFraction =
            std::min(document_.scene().board.square.value_or(32) / segment.length(), 1.0);
        const double first = std::clamp(
            closestFractionOnSegment(from_, onWall_->from, onWall_->to) - doorFraction / 2, 0.0,
            1 - doorFraction);
        placeDoor(roundToNineDecimals(onWall_->from + segment * first),
                  roundToNineDecimals(onWall_->from + segment * (first + doorFraction)));
    } else if (!isDrag_) {
        emit workspace_.noticed(
            "Click on a wall, or drag from one side of a doorway to the other.");
    }
    forget();
}

void DoorTool::placeDoor(Vec2 from, Vec2 to) {
    if (from == to)
        return;
    QString id;
    const bool added = editFromStart("Add Door", [&](Scene& scene) {
        id = addDoor(scene, from, to, workspace_.view().wallWidth);
    });
    if (added)
        selection_.select({id});
}

void RulerTool::press(const ToolEvent& event) {
    to_ = snapPointer(event);
    from_ = to_;
}

void RulerTool::drag(const ToolEvent& event) {
    to_ = snapPointer(event, from_);
    emit workspace_.noticed("Distance: " + describeLength() + '.');
}

void RulerTool::forget() {
    SnappingTool::forget();
    from_.reset();
}

QString RulerTool::describeLength() const {
    const double length = (to_ - from_.value_or(to_)).length();
    const std::optional<double> square = document_.scene().board.square;
    QString pixels = decimal(length, 1) + " px";
    if (!square)
        return pixels;
    const QString squares = decimal(length / *square);
    return pixels + ", " + squares + (squares == "1" ? " square" : " squares");
}

void RulerTool::paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const {
    SnappingTool::paint(painter, view, shown);
    if (!from_)
        return;
    paintGuide(painter, view.toView(*from_), view.toView(to_));
    MarkPainter(painter, view, view.rect())
        .paintLabel(view.toView((*from_ + to_) * 0.5) + QPointF(0, 10), describeLength());
}

} // namespace hitscope::gui
