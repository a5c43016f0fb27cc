#include "select_tool.h"

#include "document/picking.h"
#include "document/placing.h"

#include <hitscope/geometry/rings.h>
#include <hitscope/maps/modules.h>

#include <QPainter>

namespace hitscope::gui {

std::optional<ObjectRef> SelectTool::findSingleSelected(const PreparedScene& scene) const {
    return selection_.ids().size() == 1 && !document_.hasOverride(Document::SceneOverride::Trace)
               ? scene.find(selection_.ids().front())
               : std::nullopt;
}

bool SelectTool::offersHandles() const {
    return !(mode_ == Mode::Move && moved_) &&
           !document_.hasOverride(Document::SceneOverride::Trace);
}

bool SelectTool::isUnselectedModule(const QString& id) const {
    const PreparedScene& shown = document_.shown();
    const std::optional<ObjectRef> object = shown.find(id);
    return object && object->isSprite && shown.scene().sprites[object->index].map.isModule &&
           !selection_.contains(id);
}

bool SelectTool::selectLineAt(const ToolEvent& event) {
    const Answers& answers = workspace_.analysis.answers();
    const Box around = event.view.under(QRectF(event.position, QSizeF()).adjusted(-3, -3, 3, 3));
    for (const LineFinding& line : answers.findings->lines)
        if (line.line.mayTouchBox(around)) {
            selection_.selectLine(answers.scene().objectId(line.from),
                                  answers.scene().objectId(line.to));
            return true;
        }
    return false;
}

void SelectTool::press(const ToolEvent& event) {
    pressed_ = event;
    moved_ = false;
    begin();
    const PreparedScene& shown = document_.shown();
    if (const auto single = findSingleSelected(shown); single && event.target.handle) {
        mode_ = Mode::Handle;
        handle_ = *event.target.handle;
        shownOffset_ =
            objectPosition(shown.scene(), *single) - objectPosition(document_.scene(), *single);
    } else if (shown.find(event.target.id) && !isUnselectedModule(event.target.id)) {
        mode_ = Mode::Move;
        grabbed_ = event.target.id;
        if (event.shift() || event.control())
            selection_.toggle(grabbed_);
        else if (!selection_.contains(grabbed_) || selection_.isLine())
            selection_.select({grabbed_});
    } else {
        mode_ = Mode::Band;
        bandEnd_ = event.world;
        selectionBeforeBand_ = event.shift() || event.control() ? selection_.ids() : QStringList();
    }
}

void SelectTool::move(const ToolEvent& event) {
    if (!selection_.contains(grabbed_))
        return;
    Vec2 by = event.world - pressed_.world;
    // Shift constrains the move to its dominant axis.
    if (event.shift()) {
        if (std::abs(by.x) > std::abs(by.y))
            by.y = 0;
        else
            by.x = 0;
    }
    editFromStart("Move", [&](Scene& scene) {
        const Vec2 from = objectPosition(scene, start()->object(grabbed_));
        const auto rounded = [](Vec2 v, double subdivisions) {
            return Vec2{std::round(v.x * subdivisions), std::round(v.y * subdivisions)} *
                   (1 / subdivisions);
        };
        const Snap snap = workspace_.view().snap;
        const bool isPiece = !start()->object(grabbed_).isSprite;
        const Vec2 onGrid = isPiece ? snapToCellCentre(from + by) : snapToGrid(from + by);
        const Vec2 to =
            snap == Snap::Steps ? from + rounded(by, 1) : rounded(onGrid, countSnapParts(snap));
        const Vec2 toModule = event.control() ? Vec2()
                                              : computeModuleSnap(scene, selection_.ids(),
                                                                  to - from, 12 / event.view.zoom);
        moveObjects(scene, selection_.objectsIn(*start()), to - from + toModule);
    });
}

void SelectTool::dragHandle(const ToolEvent& event) {
    ToolEvent saved = event;
    saved.world = event.world - shownOffset_;
    const auto single = start() != nullptr ? findSingleSelected(*start()) : std::nullopt;
    if (!single)
        return;
    if (handle_.kind == Handle::Kind::Size && !single->isSprite) {
        editFromStart("Set Size", [&](Scene& scene) {
            scene.pieces.edit(single->index).size =
                dragSizeHandle(scene.pieces[single->index], saved, scene.board.square);
        });
    } else if (!single->isSprite) {
        editFromStart("Set View", [&](Scene& scene) {
            scene.pieces.edit(single->index).view =
                dragViewConeHandle(scene.pieces[single->index], handle_, saved);
        });
    } else if (handle_.kind == Handle::Kind::Vertex || handle_.kind == Handle::Kind::NewVertex) {
        const std::vector<Vec2> path = computeWallPath(start()->scene().sprites[single->index]);
        std::optional<Vec2> draggedVertex;
        if (handle_.kind == Handle::Kind::Vertex)
            draggedVertex = path.at(handle_.vertex);
        onWall_ = findWallPointAt(*start(), saved, draggedVertex);
        const Snap snap = workspace_.view().snap;
        Vec2 to;
        if (onWall_)
            to = onWall_->at;
        else if (snap == Snap::Grid)
            to = snapToGrid(saved.world);
        else
            to = snapped(saved.world, countSnapParts(snap));
        editFromStart("Move Vertex", [&](Scene& scene) {
            dragVertex(scene, single->index, handle_, to, saved.shift());
        });
    } else {
        const char* label = "Set Velocity";
        if (handle_.kind == Handle::Kind::Scale)
            label = "Scale";
        else if (handle_.kind == Handle::Kind::Rotate)
            label = "Rotate";
        editFromStart(label, [&](Scene& scene) {
            if (scene.sprites[single->index].loaded.picture)
                scene.sprites.edit(single->index) = dragSpriteHandle(
                    scene.sprites[single->index], handle_, pressed_.world - shownOffset_, saved,
                    workspace_.view().snap != Snap::Off);
        });
    }
}

void SelectTool::doubleClick(const ToolEvent& event) {
    if (!event.target.handle || event.target.handle->kind != Handle::Kind::Vertex)
        return press(event);
    workspace_.editSprites("Remove Vertex",
                           [&](Sprite& wall) { removeVertex(wall, event.target.handle->vertex); });
}

void SelectTool::selectInBand(const ToolEvent& event) {
    bandEnd_ = event.world;
    selection_.select(selectionBeforeBand_ +
                      findObjectsDrawnIn(document_.shown(), Box::spanning(pixelAt(pressed_.world),
                                                                          pixelAt(bandEnd_))));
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
    if (!moved_ && mode_ == Mode::Band && !selectLineAt(event)) {
        // A map's only picture is its floor, and is selected in the Scene panel.
        const bool selectsModule = isUnselectedModule(pressed_.target.id) &&
                                   std::ranges::count_if(document_.scene().sprites, isModule) > 1;
        selection_.select(selectsModule ? selectionBeforeBand_ + QStringList(pressed_.target.id)
                                        : selectionBeforeBand_);
    }
    const auto clicked = document_.shown().find(pressed_.target.id);
    if (!moved_ && !adds && mode_ != Mode::Idle && mode_ != Mode::Handle)
        emit workspace_.canvasClicked(event.world,
                                      (!clicked || clicked->isSprite) &&
                                          !isObstacleAt(document_.shown(), pixelAt(event.world)));
    forget();
}

void SelectTool::hover(const ToolEvent& event) {
    const std::optional<Handle>& handle = event.target.handle;
    if (!handle)
        cursor_ = Qt::ArrowCursor;
    else if (handle->kind == Handle::Kind::Scale)
        cursor_ = Qt::SizeAllCursor;
    else
        cursor_ = Qt::PointingHandCursor;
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
