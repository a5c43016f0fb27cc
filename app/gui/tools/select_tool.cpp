#include "select_tool.h"

#include "document/picking.h"
#include "document/placing.h"

#include <QPainter>

namespace hitscope::gui {

std::optional<int> SelectTool::loneSprite(const PreparedScene& scene) const {
    const auto object = selection_.ids().size() == 1 ? scene.find(selection_.ids().front()) : std::nullopt;
    return object && object->isSprite && !document_.hasLens(Document::Lens::Trace) ? std::optional(object->index)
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
    if (event.target.handle && loneSprite(shown)) {
        mode_ = Mode::Handle;
        handle_ = *event.target.handle;
        const int sprite = *loneSprite(shown);
        shownOffset_ = shown.scene().sprites[sprite].pose.position - document_.scene().sprites[sprite].pose.position;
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
        moveObjects(scene, selection_.objectsIn(*start()), to - from);
    });
}

void SelectTool::dragHandle(const ToolEvent& event) {
    ToolEvent saved = event;
    saved.world = event.world - shownOffset_;
    const char* label = handle_.kind == Handle::Kind::Scale    ? "Scale"
                        : handle_.kind == Handle::Kind::Rotate ? "Rotate"
                                                               : "Set Velocity";
    redoFromStart(label, [&](Scene& scene) {
        if (const auto index = loneSprite(*start()); index && scene.sprites[*index].loaded.picture)
            scene.sprites.edit(*index) = dragged(scene.sprites[*index], handle_, pressed_.world - shownOffset_, saved,
                                                 workspace_.view().snap != Snap::Off);
    });
}

void SelectTool::selectInBand(const ToolEvent& event) {
    bandEnd_ = event.world;
    selection_.select(beforeBand_ +
                      objectsDrawnIn(document_.shown(), Box::spanning(pixelAt(pressed_.world), pixelAt(bandEnd_))));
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
}

void SelectTool::paint(QPainter& painter, const Viewport& view, const PreparedScene& /*shown*/) const {
    if (paints()) {
        painter.setPen(selectionColour);
        painter.setBrush(QColor(0x6c, 0xb2, 0xff, 36));
        painter.drawRect(QRectF(view.toView(pressed_.world), view.toView(bandEnd_)).normalized());
    }
}

} // namespace hitscope::gui
