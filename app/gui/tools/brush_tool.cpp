#include "brush_tool.h"

#include <hitscope/paint/art_painter.h>
#include <hitscope/scene/edits.h>

#include <QPainter>

namespace hitscope::gui {

std::vector<int> BrushTool::findTargetSprites() const {
    const PreparedScene& scene = *start();
    std::vector<int> found;
    if (mode_ == Mode::Eraser) {
        scene.obstacles().forEachMeeting(stroke_.reach(), [&](const BoxIndex::Item& item) {
            if (!scene.scene().sprites[item.id].display.locked &&
                !scene.scene().sprites[item.id].display.hidden)
                found.push_back(item.id);
        });
    } else if (const auto object = scene.find(selectedAtStart_.value(0));
               object && object->isSprite && selectedAtStart_.size() == 1) {
        const Sprite& sprite = scene.scene().sprites[object->index];
        if (paintsMask() || (isDrawing(sprite) && sprite.blocksSight && !sprite.display.locked))
            found.push_back(object->index);
    }
    return found;
}

const char* BrushTool::undoLabel() const {
    if (paintsMask())
        return "Paint Mask";
    return mode_ == Mode::Eraser ? "Erase" : "Paint Obstacle";
}

bool BrushTool::applyStroke(Sprite& sprite) const {
    if (mode_ == Mode::Obstacle) {
        drawOn(sprite, stroke_);
        return true;
    }
    if (mode_ == Mode::Eraser)
        return erase(sprite, stroke_);
    return paintMask(sprite, stroke_, mode_ == Mode::MaskSolid);
}

void BrushTool::apply() {
    QString created;
    const bool done = editFromStart(undoLabel(), [&](Scene& scene) {
        const std::vector<int> sprites = findTargetSprites();
        for (const int index : sprites) {
            Sprite sprite = scene.sprites[index];
            if (!applyStroke(sprite))
                continue;
            document_.loadArt(sprite);
            scene.sprites.edit(index) = std::move(sprite);
        }
        if (sprites.empty() && mode_ == Mode::Obstacle) {
            Sprite drawing{.id = "drawing"};
            drawOn(drawing, stroke_);
            document_.loadArt(drawing);
            created = addObstacle(scene, drawing, drawing.id);
        }
    });
    if (done && !created.isEmpty())
        selection_.select({created});
}

void BrushTool::press(const ToolEvent& event) {
    // Strokes apply to the saved positions, so stop showing the swept ones.
    document_.setOverride(Document::SceneOverride::Sweep, nullptr);
    if (paintsMask()) {
        const PreparedScene& shown = document_.shown();
        const std::vector<int> sprites = selection_.spritesIn(shown);
        bool onSelected = false;
        if (sprites.size() == 1) {
            const Box reach = shown.rasters()[sprites[0]].box().grown(workspace_.view().brushWidth);
            onSelected = reach.contains(pixelAt(event.world));
        }
        const auto object = onSelected ? ObjectRef{true, sprites[0]} : shown.find(event.target.id);
        if (object && object->isSprite)
            selection_.select({shown.objectId(*object)});
    }
    selectedAtStart_ = selection_.ids();
    stroke_ = {{}, workspace_.view().brushWidth};
    deferred_ = false;
    begin();
    drag(event);
}

void BrushTool::drag(const ToolEvent& event) {
    pointer_ = event.world;
    if (start() == nullptr ||
        (!stroke_.points.empty() && (stroke_.points.back() - event.world).length() < 0.5))
        return;
    stroke_.points.push_back(event.world);
    std::int64_t texels = stroke_.reach().area();
    for (const int index : findTargetSprites())
        if (const PicturePtr& picture = start()->rasters()[index].picture())
            texels += picture->box().area();
    deferred_ = deferred_ || texels > 1024 * 1024;
    if (!deferred_)
        apply();
}

void BrushTool::release(const ToolEvent& /*event*/) {
    if (deferred_ && start() != nullptr)
        apply();
    if (mode_ == Mode::Eraser && start() != nullptr && findTargetSprites().empty())
        emit workspace_.noticed(
            "The eraser works on unlocked obstacles. To erase a sprite's mask, press Shift+M.");
    forget();
}

void BrushTool::forget() {
    Tool::forget();
    stroke_ = {};
    deferred_ = false;
}

void BrushTool::paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const {
    if (const std::vector<int> sprites = selection_.spritesIn(shown);
        paintsMask() && sprites.size() == 1) {
        const Raster& raster = shown.rasters()[sprites[0]];
        if (const Box part = intersection(raster.box(), view.visible()); part.area() <= 4096 * 4096)
            paintBits(painter, view, raster.bits(part), part.topLeft(),
                      QColor(0x6c, 0xb2, 0xff, 120));
    }

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    const double width = workspace_.view().brushWidth * view.zoom;
    if (deferred_) {
        QPolygonF path;
        for (const Vec2 point : stroke_.points)
            path << view.toView(point);
        painter.setPen(QPen(QColor(0x6c, 0xb2, 0xff, 150), std::max(width, 1.0), Qt::SolidLine,
                            Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(path);
    }
    if (pointer_) {
        painter.setPen(QPen(selectionColour, 1));
        painter.drawEllipse(view.toView(*pointer_), width / 2, width / 2);
    }
}

} // namespace hitscope::gui
