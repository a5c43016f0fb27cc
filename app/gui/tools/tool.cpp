#include "tool.h"

#include "document/placing.h"

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/scene/edits.h>

#include <QPainter>

namespace hitscope::gui {

void Tool::activate(const ToolEvent& event) {
    press(event);
    release(event);
}

bool Tool::nudge(Point by, const ToolEvent& /*middle*/) {
    const std::vector<ObjectRef> objects = selection_.objectsIn(document_.shown());
    if (!objects.empty())
        document_.edit(
            "Nudge", [&](Scene& scene) { moveObjects(scene, objects, toVec(by)); }, document_.runOf("nudge"));
    return !objects.empty();
}

void Tool::begin() {
    start_ = document_.prepared();
    latest_ = document_.scene();
    gesture_ = document_.newGesture();
}

bool Tool::redoFromStart(const QString& label, const std::function<void(Scene&)>& change) {
    if (!start_ || document_.scene() != latest_)
        return false;
    const bool done = document_.edit(
        label, [&](Scene& scene) { change(scene = start_->scene()); }, gesture_);
    latest_ = document_.scene();
    return done;
}

void Tool::cancel() {
    if (start_ && start_->scene() != latest_)
        redoFromStart({}, [](Scene&) {});
    forget();
}

Vec2 Tool::onGrid(Vec2 position) const {
    const double size = workspace_.view().gridSize;
    if (workspace_.view().snap != Snap::Grid)
        return position;
    return {std::round(position.x / size) * size + 0.0, std::round(position.y / size) * size + 0.0};
}

void Tool::paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const {
    MarkPainter marks(painter, view, view.rect());
    const Box visible = view.visible().grown(8);
    for (const ObjectRef object : selection_.objectsIn(shown)) {
        if (object.isSprite) {
            marks.paintOutline(shownBox(shown, object.index), selectionColour, Qt::SolidLine, 2);
        } else if (visible.contains(shown.eyeOf(object))) {
            const double radius = pieceRadius(view.zoom) + 3;
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setPen(QPen(selectionColour, 2));
            painter.setBrush(Qt::NoBrush);
            painter.drawEllipse(view.toView(centreOf(shown.eyeOf(object))), radius, radius);
        }
    }
}

std::optional<ObjectRef> objectAt(const PreparedScene& scene, const ToolEvent& event, bool evenLocked) {
    for (int index = scene.scene().pieces.size() - 1; index >= 0; --index)
        if (QLineF(event.view.toView(centreOf(scene.eyeOf({false, index}))), event.position).length() <=
            pieceRadius(event.view.zoom) + 2)
            return ObjectRef{false, index};
    const Point pixel = pixelAt(event.world);
    // A thin wall is hard to hit, so the pointer reaches a few screen pixels around it.
    const int reach = static_cast<int>(3 / event.view.zoom);
    std::optional<ObjectRef> loose;
    for (int index = scene.rasters().size() - 1; index >= 0; --index) {
        const Box box = shownBox(scene, index);
        if (!box.grown(reach).contains(pixel))
            continue;
        const Sprite& sprite = scene.scene().sprites[index];
        if (sprite.hidden || (sprite.locked && !evenLocked))
            continue;
        if (!sprite.loaded.picture ||
            qAlpha(scene.rasters()[index].showing(sprite.loaded.picture).colourAt(pixel)) >= 16)
            return loose && shownBox(scene, loose->index).area() * 4 < box.area() ? loose : ObjectRef{true, index};
        if (!loose || box.area() < shownBox(scene, loose->index).area())
            loose = ObjectRef{true, index};
    }
    return loose;
}

void moveObjects(Scene& scene, const std::vector<ObjectRef>& objects, Vec2 by) {
    for (const ObjectRef object : objects) {
        if (object.isSprite && scene.sprites[object.index].locked)
            continue;
        editPosition(scene, object) = tidied(positionOf(scene, object) + by);
    }
}

} // namespace hitscope::gui
