#include "shape_tool.h"

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/scene/edits.h>

namespace hitscope::gui {

void ShapeTool::press(const ToolEvent& event) {
    from_ = snapToGrid(event.world);
    begin();
}

void ShapeTool::activate(const ToolEvent& event) {
    ToolEvent end = event;
    end.world = event.world + Vec2{31, 31};
    press(event);
    drag(end);
    release(end);
}

PositionedShape ShapeTool::shapeTo(const ToolEvent& event) const {
    Vec2 reach = snapToGrid(event.world) - from_;
    if (event.shift()) {
        const double side = std::max(std::abs(reach.x), std::abs(reach.y));
        reach = {std::copysign(side, reach.x), std::copysign(side, reach.y)};
    }
    const Box box = Box::spanning(pixelAt(from_), pixelAt(from_ + reach));
    // On the grid both ends are corners; off it, both are pixels.
    const int excess = workspace_.view().snap == Snap::Grid ? 1 : 0;
    return {{kind_, std::max(box.width - excess, 1), std::max(box.height - excess, 1)},
            toVec(box.topLeft())};
}

void ShapeTool::drag(const ToolEvent& event) {
    const PositionedShape drawn = shapeTo(event);
    Sprite sprite{.art = drawn.shape, .pose = {drawn.position}};
    const bool added = editFromStart("Draw Obstacle", [&](Scene& scene) {
        if (std::max(drawn.shape.width, drawn.shape.height) > limits::side)
            throw InputError({}, {}, "The limit for a side is " + grouped(limits::side) + " px.");
        document_.loadArt(sprite);
        sprite.id = addObstacle(scene, sprite, kind_ == ShapeKind::Ellipse ? "ellipse" : "block");
    });
    if (added)
        selection_.select({sprite.id});
}

} // namespace hitscope::gui
