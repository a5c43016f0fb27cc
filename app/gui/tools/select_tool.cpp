#include "select_tool.h"

#include "document/picking.h"
#include "document/placing.h"

#include <hitscope/geometry/rings.h>
#include <hitscope/maps/modules.h>

#include <QPainter>

namespace hitscope::gui {

std::optional<ObjectRef> SelectTool::loneObject(const PreparedScene& scene) const {
    return selection_.ids().size() == 1 && !document_.hasLens(Document::Lens::Trace)
               ? scene.find(selection_.ids().front())
               : std::nullopt;
}

bool SelectTool::offersHandles() const {
    return !(mode_ == Mode::Move && moved_) && !document_.hasLens(Document::Lens::Trace);
}

bool SelectTool::selectLineAt(const ToolEvent& event) {
    const Answers& answers = workspace_.analysis.answers();
    const Box around = event.view.under(QRectF(event.position, QSizeF()).adjusted(-3, -3, 3, 3));
    for (const LineFinding& line : answers.findings->lines)
        if (line.line.nears(around)) {
            selection_.selectLine(answers.scene().idOf(line.from), answers.scene().idOf(line.to));
            return true;
        }
    return false;
}

void SelectTool::press(const ToolEvent& event) {
    pressed_ = event;
    moved_ = false;
    begin();
    const PreparedScene& shown = document_.shown();
    if (const auto lone = loneObject(shown); lone && event.target.handle) {
        mode_ = Mode::Handle;
        handle_ = *event.target.handle;
        shownOffset_ = positionOf(shown.scene(), *lone) - positionOf(document_.scene(), *lone);
    } else if (shown.find(event.target.id)) {
        mode_ = Mode::Move;
        grabbed_ = event.target.id;
        if (event.shift() || event.control())
            selection_.toggle(grabbed_);
        else if (!selection_.contains(grabbed_) || selection_.isLine())
            selection_.select({grabbed_});
    } else {
        mode_ = Mode::Band;
        bandEnd_ = event.world;
        beforeBand_ = event.shift() || event.control() ? selection_.ids() : QStringList();
    }
}

void SelectTool::move(const ToolEvent& event) {
    if (!selection_.contains(grabbed_))
        return;
    Vec2 by = event.world - pressed_.world;
    if (event.shift())
        (std::abs(by.x) > std::abs(by.y) ? by.y : by.x) = 0;
    redoFromStart("Move", [&](Scene& scene) {
        const Vec2 from = positionOf(scene, start()->object(grabbed_));
        const auto rounded = [](Vec2 v, double parts) {
            return Vec2{std::round(v.x * parts), std::round(v.y * parts)} * (1 / parts);
        };
        const Snap snap = workspace_.view().snap;
        const Vec2 to = snap == Snap::Steps ? from + rounded(by, 1)
                        : snap == Snap::Off ? rounded(from + by, 100)
                                            : rounded(onGrid(from + by), 1);
        const Vec2 toModule =
            event.control() ? Vec2()
                            : moduleSnap(scene, selection_.ids(), to - from, 12 / event.view.zoom);
        moveObjects(scene, selection_.objectsIn(*start()), to - from + toModule);
    });
}

void SelectTool::dragHandle(const ToolEvent& event) {
    ToolEvent saved = event;
    saved.world = event.world - shownOffset_;
    const auto lone = start() != nullptr ? loneObject(*start()) : std::nullopt;
    if (!lone)
        return;
    if (!lone->isSprite) {
        redoFromStart("Set View", [&](Scene& scene) {
            scene.pieces.edit(lone->index).view =
                dragged(scene.pieces[lone->index], handle_, saved);
        });
    } else if (handle_.kind == Handle::Kind::Vertex || handle_.kind == Handle::Kind::NewVertex) {
        const std::vector<Vec2> path = pathOf(start()->scene().sprites[lone->index]);
        onWall_ = wallPointAt(*start(), saved,
                              handle_.kind == Handle::Kind::Vertex
                                  ? std::optional(path.at(handle_.vertex))
                                  : std::nullopt);
        const Vec2 to = onWall_ ? onWall_->at
                        : workspace_.view().snap == Snap::Grid
                            ? onGrid(saved.world)
                            : snapped(saved.world, workspace_.view().snap == Snap::Off ? 100 : 1);
        redoFromStart("Move Vertex", [&](Scene& scene) {
            dragVertex(scene, lone->index, handle_, to, saved.shift());
        });
    } else {
        const char* label = handle_.kind == Handle::Kind::Scale    ? "Scale"
                            : handle_.kind == Handle::Kind::Rotate ? "Rotate"
                                                                   : "Set Velocity";
        redoFromStart(label, [&](Scene& scene) {
            if (scene.sprites[lone->index].loaded.picture)
                scene.sprites.edit(lone->index) =
                    dragged(scene.sprites[lone->index], handle_, pressed_.world - shownOffset_,
                            saved, workspace_.view().snap != Snap::Off);
        });
    }
}

void SelectTool::pressAgain(const ToolEvent& event) {
    if (!event.target.handle || event.target.handle->kind != Handle::Kind::Vertex)
        return press(event);
    workspace_.editSprites("Remove Vertex",
                           [&](Sprite& wall) { removeVertex(wall, event.target.handle->vertex); });
}

void SelectTool::selectInBand(const ToolEvent& event) {
    bandEnd_ = event.world;
    selection_.select(beforeBand_ +
                      objectsDrawnIn(document_.shown(),
                                     Box::spanning(pixelAt(pressed_.world), pixelAt(bandEnd_))));
}

void SelectTool::drag(const ToolEvent& event) {
    moved_ = moved_ || (event.position - pressed_.position).manhattanLength() >= 3;
    if (!moved_)
        return;
    if (mode_ == Mode::Move)
        move(event);
    else if (mode_ == Mode::Handle)
        dragHandle(event);
    else if (mode_ == Mode::Band)
        selectInBand(event);
}

void SelectTool::release(const ToolEvent& event) {
    const bool adds = pressed_.shift() || pressed_.control();
    if (!moved_ && mode_ == Mode::Move && !adds)
        selection_.select({grabbed_});
    if (!moved_ && mode_ == Mode::Band && !selectLineAt(event))
        selection_.select(beforeBand_);
    const auto clicked = document_.shown().find(pressed_.target.id);
    if (!moved_ && !adds && mode_ != Mode::Idle && mode_ != Mode::Handle &&
        (!clicked || clicked->isSprite) && !isObstacleAt(document_.shown(), pixelAt(event.world)))
        emit workspace_.floorClicked(event.world);
    forget();
}

void SelectTool::hover(const ToolEvent& event) {
    const std::optional<Handle>& handle = event.target.handle;
    cursor_ = !handle                               ? Qt::ArrowCursor
              : handle->kind == Handle::Kind::Scale ? Qt::SizeAllCursor
                                                    : Qt::PointingHandCursor;
}

void SelectTool::forget() {
    Tool::forget();
    mode_ = Mode::Idle;
    onWall_.reset();
}

void SelectTool::paint(QPainter& painter, const Viewport& view,
                       const PreparedScene& /*shown*/) const {
    if (onWall_) {
        paintWallPoint(painter, view, *onWall_);
    } else if (paints()) {
        painter.setPen(selectionColour);
        painter.setBrush(QColor(0x6c, 0xb2, 0xff, 36));
        painter.drawRect(QRectF(view.toView(pressed_.world), view.toView(bandEnd_)).normalized());
    }
}

} // namespace hitscope::gui
