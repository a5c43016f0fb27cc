#include "point_tools.h"

#include "document/picking.h"
#include "tools/handles.h"

#include <hitscope/maps/modules.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/obstacle_rule.h>

#include <QPainter>

namespace hitscope::gui {

void PieceTool::press(const ToolEvent& event) {
    begin();
    drag(event);
}

void PieceTool::drag(const ToolEvent& event) {
    QString id;
    const bool added = editFromStart("Add Piece", [&](Scene& scene) {
        id = addPiece(scene, toVec(pixelAt(snapToCellCentre(event.world))));
    });
    if (added)
        selection_.select({id});
}

void toggleLine(Workspace& workspace, const QString& from, const QString& to) {
    Document& document = workspace.document;
    if (hasLine(document.scene(), from, to)) {
        const auto remove = [&](Scene& scene) { removeLine(scene, from, to); };
        if (document.edit("Remove Sight Line", remove))
            workspace.selection.select({});
    } else {
        const auto add = [&](Scene& scene) { addLine(scene, {from, to}); };
        if (document.edit("Add Sight Line", add))
            workspace.selection.selectLine(from, to);
    }
}

void LineTool::press(const ToolEvent& event) {
    pointer_ = event.world;
    if (!document_.shown().find(from_))
        from_ = event.target.id;
}

// Both a drag from one end to the other and a click on each end work.
void LineTool::release(const ToolEvent& event) {
    const QString& to = event.target.id;
    if (to == from_)
        return;
    if (document_.shown().find(to) && document_.shown().find(from_))
        toggleLine(workspace_, from_, to);
    forget();
}

void LineTool::paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const {
    if (const auto from = shown.find(from_)) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(selectionColour, 1.5));
        painter.drawLine(view.toView(pixelCentre(shown.eyePixel(*from))), view.toView(pointer_));
    }
}

bool PickTool::nudge(Point by, const ToolEvent& middle) {
    const Point pixel = selection_.pixel() ? *selection_.pixel() + by : pixelAt(middle.world);
    selection_.pickPixel(pixel);
    emit workspace_.revealRequested(Box::spanning(pixel, pixel), false);
    return true;
}

void OriginTool::press(const ToolEvent& event) {
    if (!event.target.id.isEmpty() && selection_.spritesIn(document_.shown()).size() != 1)
        selection_.select({event.target.id});
    begin();
    drag(event);
}

void OriginTool::drag(const ToolEvent& event) {
    const std::vector<int> sprites = selection_.spritesIn(document_.shown());
    if (sprites.size() != 1)
        return;
    const Vec2 exact = document_.shown().scene().sprites[sprites[0]].pose.toFrame(event.world);
    const double subdivisions = workspace_.view().snap == Snap::Off ? 100 : 2;
    editFromStart("Set Origin", [&](Scene& scene) {
        Pose& pose = scene.sprites.edit(sprites[0]).pose;
        const Vec2 rounded =
            Vec2{std::round(exact.x * subdivisions), std::round(exact.y * subdivisions)} *
            (1 / subdivisions);
        pose = withOrigin(pose, roundToNineDecimals(rounded));
    });
}

void OriginTool::paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const {
    for (const int sprite : selection_.spritesIn(shown))
        paintOrigin(painter, view, shown.scene().sprites[sprite].pose);
}

void ColourKeyTool::press(const ToolEvent& event) {
    const auto picked = findSpriteAt(document_.shown(), event.world, event.view.zoom, true);
    const auto texel =
        picked ? document_.shown().rasters()[*picked].texelAt(pixelAt(event.world)) : std::nullopt;
    if (!texel)
        return;
    selection_.select({document_.shown().objectId({true, *picked})});
    workspace_.editSprites("Set Colour Key", [&](Sprite& sprite) {
        // The colour is read without the old key, so that clicking what it removed is harmless.
        sprite.solid.alpha.colourKey.reset();
        document_.loadArt(sprite);
        if (sprite.loaded.picture && sprite.loaded.picture->box().contains(*texel))
            sprite.solid.alpha.colourKey =
                sprite.loaded.picture->read(Box::spanning(*texel, *texel)).pixel(0, 0) | 0xff000000;
        document_.loadArt(sprite);
        leaveBoardIfCutOut(sprite);
    });
}

void WandTool::drag(const ToolEvent& event) {
    constexpr double leastStep = 4;
    if (!lasso_.empty() && (event.world - lasso_.back()).length() * event.view.zoom >= leastStep)
        lasso_.push_back(event.world);
}

void WandTool::release(const ToolEvent& event) {
    if (lasso_.empty())
        return;
    FloorMark mark{FloorMark::Kind::Room, std::exchange(lasso_, {})};
    const bool isLasso = mark.points.size() >= 3;
    if (!isLasso)
        mark.points.resize(1);
    if (isLasso && event.control())
        mark.kind = FloorMark::Kind::Exclude;
    else if (isLasso || event.shift())
        mark.kind = FloorMark::Kind::Add;
    emit workspace_.floorMarked(mark);
}

void WandTool::paint(QPainter& painter, const Viewport& view,
                     const PreparedScene& /*shown*/) const {
    QPolygonF outline;
    for (const Vec2 point : lasso_)
        outline << view.toView(point);
    painter.setBrush(faded(Qt::white, 40));
    painter.setPen(QPen(Qt::white, 1, Qt::DashLine));
    painter.drawPolygon(outline);
}

void WandTool::press(const ToolEvent& event) {
    if (workspace_.view().marksFloor) {
        lasso_.assign(1, event.world);
        return;
    }
    const PreparedScene& scene = document_.prepared();
    for (int index = scene.rasters().size() - 1; index >= 0; --index) {
        const Sprite& sprite = scene.scene().sprites[index];
        const auto texel = scene.rasters()[index].texelAt(pixelAt(event.world));
        if (!texel || sprite.display.hidden || !takesObstacleRule(sprite))
            continue;
        if (const QRgb colour =
                sprite.loaded.picture->read(Box::spanning(*texel, *texel)).pixel(0, 0);
            qAlpha(colour) >= 128) {
            emit workspace_.colourPicked(sprite.id, colour | ~RGB_MASK, event.shift());
            return;
        }
    }
}

} // namespace hitscope::gui
