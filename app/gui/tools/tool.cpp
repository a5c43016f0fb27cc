#include "tool.h"

#include "document/placing.h"

#include <hitscope/geometry/rings.h>
#include <hitscope/scene/edits.h>

namespace hitscope::gui {

void Tool::activate(const ToolEvent& event) {
    press(event);
    release(event);
}

bool Tool::nudge(Point by, const ToolEvent& /*middle*/) {
    const std::vector<ObjectRef> objects = selection_.objectsIn(document_.shown());
    if (!objects.empty())
        document_.edit(
            "Nudge", [&](Scene& scene) { moveObjects(scene, objects, toVec(by)); },
            document_.continueGesture("nudge"));
    return !objects.empty();
}

void Tool::begin() {
    start_ = document_.prepared();
    latest_ = document_.scene();
    gesture_ = document_.newGesture();
}

bool Tool::editFromStart(const QString& label, const std::function<void(Scene&)>& change) {
    if (!start_ || document_.scene() != latest_)
        return false;
    const bool done = document_.editFrom(start_->scene(), label, change, gesture_);
    latest_ = document_.scene();
    return done;
}

void Tool::cancel() {
    if (start_ && start_->scene() != latest_)
        editFromStart({}, [](Scene&) {});
    forget();
}

Vec2 Tool::snapToGrid(Vec2 position) const {
    if (workspace_.view().snap != Snap::Grid)
        return position;
    const SnapGrid grid =
        computeSnapGrid(start_ ? *start_ : document_.prepared(), workspace_.view());
    return grid.origin + snapped((position - grid.origin) * (1 / grid.size), 1) * grid.size;
}

Vec2 Tool::snapToCellCentre(Vec2 position) const {
    if (workspace_.view().snap != Snap::Grid)
        return position;
    const Vec2 half =
        Vec2{0.5, 0.5} * computeSnapGrid(document_.prepared(), workspace_.view()).size;
    return snapToGrid(position - half) + half;
}

void moveObjects(Scene& scene, const std::vector<ObjectRef>& objects, Vec2 by) {
    for (const ObjectRef object : objects) {
        if (object.isSprite && scene.sprites[object.index].display.locked)
            continue;
        editPosition(scene, object) = roundToNineDecimals(objectPosition(scene, object) + by);
    }
}

} // namespace hitscope::gui
