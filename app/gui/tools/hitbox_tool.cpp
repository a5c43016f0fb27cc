#include "tools/hitbox_tool.h"

#include "document/shape_edits.h"
#include "tools/shape_grips.h"

#include <hitscope/geometry/rings.h>
#include <hitscope/paint/hitbox_painter.h>
#include <hitscope/raster/shape_placing.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/hitbox_edits.h>

#include <QPainter>

namespace hitscope::gui {
namespace {

/// In view pixels.
constexpr double gripRadius = 7;

} // namespace

std::vector<HitboxTool::Grip> HitboxTool::grips(const Viewport& view) const {
    const Hitbox* chosen = chosenShape(workspace_);
    std::vector<Grip> all;
    if (chosen == nullptr || editing().pen)
        return all;
    for (const Vec2 grip : computeShapeGrips(chosen->shape))
        all.push_back({view.toView(editedSprite(workspace_)->pose.toWorld(grip)),
                       static_cast<int>(all.size())});
    const auto corners = static_cast<int>(chosen->shape.isListOfPoints() ? all.size() : 0);
    const int edges = chosen->shape.kind() == HitShapeKind::Line ? corners - 1 : corners;
    for (int index = 0; index < edges; ++index)
        if (const QLineF edge(all[index].position, all[(index + 1) % corners].position);
            edge.length() > 3 * gripRadius)
            all.push_back({edge.center(), index + 1, true});
    return all;
}

std::optional<HitboxTool::Grip> HitboxTool::findGripAt(const ToolEvent& event) const {
    const std::vector<Grip> all = grips(event.view);
    const auto distance = [&](const Grip& grip) {
        return QLineF(grip.position, event.position).length();
    };
    const auto nearest = std::ranges::min_element(all, {}, distance);
    return nearest != all.end() && distance(*nearest) <= gripRadius ? std::optional(*nearest)
                                                                    : std::nullopt;
}

int HitboxTool::findShapeAt(const ToolEvent& event) const {
    const Sprite* sprite = editedSprite(workspace_);
    if (sprite == nullptr || editing().isFitting)
        return -1;
    // Prefer a hit on an outline, then the chosen shape, then the smallest, so that a shape under
    // another can still be picked.
    std::tuple<bool, double, int> best{true, HUGE_VAL, -1};
    for (int index = 0; const Hitbox& hitbox : currentShapes(*sprite)) {
        Ring ring = PlacedShape{hitbox.shape, toAffine(sprite->pose)}.ring(0.1);
        // There and back, a line is a ring with no area.
        if (hitbox.shape.kind() == HitShapeKind::Line)
            std::ranges::reverse_copy(Ring(ring.begin() + 1, ring.end() - 1),
                                      std::back_inserter(ring));
        if (const double distance = signedDistance(ring, event.world) * event.view.zoom;
            distance <= 4) {
            const bool isOffOutline = distance < -4;
            const double area = index == editing().shape ? 0 : signedArea(ring);
            best = std::min(best, {isOffOutline, area, index});
        }
        ++index;
    }
    return std::get<2>(best);
}

bool HitboxTool::applyShape(const std::function<HitShape()>& make) {
    try {
        const HitShape made = make();
        int index = editing().shape;
        const auto change = [&](Hitboxes& shapes) {
            if (mode_ != Mode::Draw) {
                shapes.at(index).shape = made;
                return;
            }
            index = static_cast<int>(shapes.size());
            static const HitboxSheet noSheet;
            shapes.push_back(makeHitbox(sprite_.sheet() ? *sprite_.sheet() : noSheet, shapes, made,
                                        editing().role));
        };
        const char* label = "Reshape";
        if (mode_ == Mode::Draw)
            label = "Draw Shape";
        else if (mode_ == Mode::Move)
            label = "Move Shape";
        const bool done = editFromStart(
            label, [&](Scene& scene) { changeShapes(scene, document_, sprite_, change); });
        if (done && mode_ == Mode::Draw)
            chooseShape(workspace_, index);
        return done;
    } catch (const std::invalid_argument& error) {
        // While drawing by dragging, the shape is often degenerate for a moment, which is not worth
        // a notice.
        if (mode_ == Mode::Reshape || !corners_.empty())
            emit workspace_.noticed(QString("Invalid shape: ") + error.what() + '.');
        return false;
    }
}

void HitboxTool::stopDrawing() {
    corners_.clear();
    workspace_.changeView([](ViewOptions& view) { view.shapes.pen.reset(); });
}

bool HitboxTool::hasVertexPen() const {
    return editing().pen == HitShapeKind::Polygon || editing().pen == HitShapeKind::Line;
}

bool HitboxTool::isPlacingVertices() const {
    const Sprite* sprite = editedSprite(workspace_);
    return !corners_.empty() && hasVertexPen() && sprite != nullptr && sprite->id == sprite_.id;
}

void HitboxTool::finishVertices() {
    sprite_ = *editedSprite(workspace_);
    mode_ = Mode::Draw;
    begin();
    const bool isLine = editing().pen == HitShapeKind::Line;
    if (applyShape([&] { return isLine ? HitShape::line(corners_) : HitShape(corners_); }))
        stopDrawing();
    mode_ = Mode::Idle;
    Tool::forget();
}

void HitboxTool::addCorner(const ToolEvent& event) {
    const auto isAt = [&](Vec2 corner) {
        return QLineF(event.view.toView(sprite_.pose.toWorld(corner)), event.position).length() <=
               gripRadius;
    };
    const Vec2 corner =
        snapped(sprite_.pose.toFrame(event.world), countSnapParts(workspace_.view().snap));
    // The second click of a double click falls on the last corner.
    const bool finishes =
        editing().pen == HitShapeKind::Line
            ? corners_.size() >= 2 && corner == corners_.back()
            : corners_.size() >= 3 && (isAt(corners_.front()) || corner == corners_.back());
    if (finishes)
        finishVertices();
    else if (corners_.empty() || corner != corners_.back())
        corners_.push_back(corner);
}

void HitboxTool::beginReshape(const Grip& grip) {
    mode_ = Mode::Reshape;
    grip_ = grip.index;
    shape_ = chosenShape(workspace_)->shape;
    if (!shape_->isListOfPoints())
        return;
    if (grip.isNew) {
        Ring corners = shape_->ring(0);
        corners.insert(corners.begin() + grip_,
                       (corners[grip_ - 1] + corners[grip_ % corners.size()]) * 0.5);
        if (!applyShape([&] { return shape_->withPoints(corners); }))
            return forget();
        shape_ = shape_->withPoints(corners);
    }
    chooseShape(workspace_, editing().shape, grip_);
}

void HitboxTool::press(const ToolEvent& event) {
    const Sprite* sprite = editing().isFitting ? nullptr : editedSprite(workspace_);
    if (!isPlacingVertices())
        corners_.clear();
    sprite_ = sprite != nullptr ? *sprite : Sprite();
    pressed_ = event;
    pointer_ = event.world;
    moved_ = false;
    drew_ = false;
    begin();
    if (sprite != nullptr && hasVertexPen()) {
        addCorner(event);
    } else if (sprite != nullptr && editing().pen) {
        mode_ = Mode::Draw;
    } else if (const auto grip = findGripAt(event)) {
        beginReshape(*grip);
    } else if (const int shape = findShapeAt(event); shape >= 0) {
        mode_ = Mode::Move;
        shape_ = currentShapes(sprite_)[shape].shape;
        chooseShape(workspace_, shape);
    } else {
        mode_ = Mode::Sprites;
        chooseShape(workspace_, -1);
        select_.press(event);
    }
}

void HitboxTool::drag(const ToolEvent& event) {
    pointer_ = event.world;
    moved_ = moved_ || (event.position - pressed_.position).manhattanLength() >= 3;
    const Vec2 from = sprite_.pose.toFrame(pressed_.world);
    const Vec2 to = sprite_.pose.toFrame(event.world);
    if (mode_ == Mode::Sprites)
        select_.drag(event);
    else if (moved_ && mode_ == Mode::Draw && editing().pen)
        drew_ |= applyShape([&] {
            return makeShapeFromDrag(*editing().pen, from, to,
                                     countSnapParts(workspace_.view().snap), event.shift());
        });
    else if (moved_ && mode_ == Mode::Move)
        applyShape([&] {
            return shape_->moved(snapped(to - from, countSnapParts(workspace_.view().snap)));
        });
    else if (moved_ && mode_ == Mode::Reshape)
        applyShape([&] {
            return moveShapeGrip(*shape_, grip_, to, countSnapParts(workspace_.view().snap));
        });
}

void HitboxTool::release(const ToolEvent& event) {
    // A click on empty space only deselects the shape.
    if (mode_ == Mode::Sprites && (moved_ || !event.target.id.isEmpty()))
        select_.release(event);
    if (drew_)
        stopDrawing();
    const Ring corners = corners_;
    forget();
    corners_ = corners;
}

void HitboxTool::hover(const ToolEvent& event) {
    pointer_ = event.world;
    if (findGripAt(event))
        cursor_ = Qt::PointingHandCursor;
    else if (findShapeAt(event) >= 0)
        cursor_ = Qt::SizeAllCursor;
    else
        cursor_ = Qt::ArrowCursor;
}

bool HitboxTool::handleEnter() {
    if (!isPlacingVertices())
        return false;
    finishVertices();
    return true;
}

void HitboxTool::activate(const ToolEvent& /*event*/) {
    if (!editing().pen || editedSprite(workspace_) == nullptr)
        return;
    const Box& frame = editedSprite(workspace_)->loaded.picture->box();
    const Vec2 from = toVec({frame.width / 4, frame.height / 4});
    const Vec2 to = from + toVec({frame.width / 2 + 1, frame.height / 2 + 1});
    if (hasVertexPen()) {
        corners_ = {from, {to.x, from.y}, to, {from.x, to.y}};
        return finishVertices();
    }
    sprite_ = *editedSprite(workspace_);
    mode_ = Mode::Draw;
    begin();
    const Vec2 start = *editing().pen == HitShapeKind::Circle ? (from + to) * 0.5 : from;
    if (applyShape([&] { return makeShapeFromDrag(*editing().pen, start, to, 2, false); }))
        stopDrawing();
    forget();
}

bool HitboxTool::nudge(Point by, const ToolEvent& middle) {
    const Hitbox* chosen = chosenShape(workspace_);
    if (chosen == nullptr)
        return Tool::nudge(by, middle);
    // The arrow key gives a screen direction, so convert it to the sprite's frame.
    const Pose& pose = editedSprite(workspace_)->pose;
    const Vec2 direction = Pose{{}, pose.rotation, pose.scale}.toFrame(toVec(by));
    const Vec2 move = snapped(direction * (toVec(by).length() / direction.length()), 1) *
                      (1.0 / std::min(countSnapParts(workspace_.view().snap), 4));
    const auto vertex = static_cast<std::size_t>(editing().vertex);
    const bool isCorner =
        chosen->shape.isListOfPoints() && vertex < chosen->shape.numbers().size() / 2;
    editChosenShape(
        workspace_, "Nudge Shape",
        [&](Hitbox& hitbox) {
            hitbox.shape = isCorner ? moveShapeGrip(hitbox.shape, vertex,
                                                    hitbox.shape.point(vertex) + move, 1'000'000)
                                    : hitbox.shape.moved(move);
        },
        document_.continueGesture("nudgeShape"));
    return true;
}

bool HitboxTool::handleEscape() {
    if (isPlacingVertices())
        corners_.pop_back();
    else if (editing().pen)
        stopDrawing();
    else if (chosenShape(workspace_) != nullptr)
        chooseShape(workspace_, -1);
    else
        workspace_.openStudy({});
    return true;
}

void HitboxTool::cancel() {
    select_.cancel();
    Tool::cancel();
}

void HitboxTool::forget() {
    Tool::forget();
    select_.forget();
    mode_ = Mode::Idle;
    corners_.clear();
    drew_ = false;
}

void HitboxTool::paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const {
    select_.paint(painter, view, shown);
    painter.setRenderHint(QPainter::Antialiasing);
    std::vector<Grip> all = grips(view);
    if (isPlacingVertices()) {
        const Pose& pose = editedSprite(workspace_)->pose;
        QPolygonF path;
        for (const Vec2 corner : corners_) {
            const QPointF position = view.toView(pose.toWorld(corner));
            path << position;
            all.push_back({position, -2});
        }
        path << view.toView(
            pose.toWorld(snapped(pose.toFrame(pointer_), countSnapParts(workspace_.view().snap))));
        for (const QPen& pen :
             {QPen(QColor::fromRgba(darkEdge), 3.5), QPen(toColour(editing().role), 1.5)}) {
            painter.setPen(pen);
            painter.drawPolyline(path);
        }
    }
    painter.setPen(QPen(QColor(10, 12, 18), 1));
    for (const Grip& grip : all) {
        const bool isChosen = !grip.isNew && grip.index == editing().vertex;
        const double half = isChosen ? 4.5 : 3.5;
        if (grip.isNew) {
            painter.setBrush(QColor(255, 255, 255, 150));
            painter.drawEllipse(grip.position, 3, 3);
        } else {
            painter.setBrush(isChosen ? selectionColour : QColor(Qt::white));
            painter.drawRect(
                QRectF(grip.position - QPointF(half, half), QSizeF(2 * half, 2 * half)));
        }
    }
}

} // namespace hitscope::gui
