#include "canvas.h"

#include "widgets/parts.h"

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/scene/limits.h>

#include <QMouseEvent>
#include <QPainter>

namespace hitscope::gui {
namespace {

constexpr double leastZoom = 1.0 / 32768;
constexpr double mostZoom = 64;
constexpr int staleAfterMilliseconds = 150;

/// Whole numbers from 1 up, so that all pixels have the same size; below that, steps of about √2.
double nextZoom(double zoom, bool closer) {
    std::vector<double> levels;
    for (int power = -15; power < 0; ++power)
        levels.insert(levels.end(), {std::ldexp(1.0, power), std::ldexp(1.5, power)});
    levels.insert(levels.end(), {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, mostZoom});
    if (closer)
        return zoom >= mostZoom ? mostZoom : *std::ranges::upper_bound(levels, zoom);
    return zoom <= leastZoom ? leastZoom : *std::prev(std::ranges::lower_bound(levels, zoom));
}

} // namespace

Canvas::Canvas(Workspace& workspace) : workspace_(workspace) {
    setObjectName("canvas");
    setAccessibleName("Scene canvas");
    setScene(new QGraphicsScene(this));
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setTransformationAnchor(NoAnchor);
    setAcceptDrops(false);
    setMinimumSize(320, 200);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    viewport()->setAutoFillBackground(false);

    followSoon_.setSingleShot(true);
    followSoon_.setTimerType(Qt::PreciseTimer);
    connect(&followSoon_, &QTimer::timeout, this, &Canvas::follow);
    connect(&workspace.document, &Document::changed, this, [this] {
        if (!unanswered_.isValid())
            unanswered_.start();
        // A change of settings moves nothing, so there is nothing to show before its answers.
        const bool moved = still_.contents().scene.scene().sprites != workspace_.document.shown().scene().sprites ||
                           still_.contents().scene.scene().pieces != workspace_.document.shown().scene().pieces;
        const int wait = moved ? 12 : staleAfterMilliseconds;
        if (!followSoon_.isActive() || followSoon_.remainingTime() > wait)
            followSoon_.start(wait);
    });
    connect(&workspace.document.history(), &QUndoStack::canUndoChanged, this,
            [this](bool canUndo) { staysFitted_ &= !canUndo; });
    connect(&workspace.document, &Document::replaced, this, [this] {
        toolHasMouse_ = false;
        if (tool_ != nullptr)
            tool_->forget();
        fitScene();
    });
    connect(&workspace.analysis, &Analysis::answered, this, [this] {
        unanswered_.start();
        follow();
    });
    connect(&workspace, &Workspace::viewChanged, this, &Canvas::follow);
    connect(&workspace, &Workspace::revealRequested, this, &Canvas::reveal);
    connect(&workspace, &Workspace::layersChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&workspace.selection, &Selection::changed, viewport(), qOverload<>(&QWidget::update));
    connect(&workspace.selection, &Selection::pixelChanged, viewport(), qOverload<>(&QWidget::update));
}

void Canvas::follow() {
    const bool current = workspace_.analysis.isCurrent();
    const bool stale = !current && unanswered_.isValid() && unanswered_.elapsed() >= staleAfterMilliseconds;
    still_.show({workspace_.document.shown(), workspace_.analysis.answers(), stale, workspace_.view(), view_});
    if (current)
        unanswered_.invalidate();
    if (current || stale)
        followSoon_.stop();
    else
        followSoon_.start(staleAfterMilliseconds);
    viewport()->update();
}

bool Canvas::isUpToDate() const {
    return paintedRevision_ == workspace_.document.revision() && still_.complete();
}

void Canvas::setTool(Tool* tool) {
    if (tool_ != nullptr)
        tool_->forget();
    toolHasMouse_ = false;
    tool_ = tool;
    viewport()->setCursor(tool_->cursor());
    viewport()->update();
}

void Canvas::setView(Viewport view) {
    const auto bounded = [&](double origin, int size) {
        return std::round(std::clamp(origin, -2.0 * limits::coordinate - size / view.zoom, 2.0 * limits::coordinate) *
                          view.zoom) /
               view.zoom;
    };
    view.size = viewport()->size();
    view.origin = {bounded(view.origin.x, view.size.width()), bounded(view.origin.y, view.size.height())};
    const bool zoomed = view.zoom != view_.zoom;
    view_ = view;
    // The scene rectangle is just what shows, since scroll bars cannot span ±16 million pixels at 64×.
    setTransform(QTransform::fromScale(view.zoom, view.zoom));
    setSceneRect(view.origin.x, view.origin.y, (view.size.width() - 1) / view.zoom,
                 (view.size.height() - 1) / view.zoom);
    follow();
    if (zoomed)
        emit zoomChanged(view.zoom);
}

void Canvas::showView(const Viewport& view) {
    staysFitted_ = false;
    setView(view);
}

void Canvas::setZoom(double zoom, QPointF about) {
    showView(Viewport{{}, std::clamp(zoom, leastZoom, mostZoom)}.anchored(view_.toWorld(about), about));
}

void Canvas::zoomBySteps(int steps, QPointF about) {
    double zoom = view_.zoom;
    for (int step = 0; step < std::abs(steps); ++step)
        zoom = nextZoom(zoom, steps > 0);
    setZoom(zoom, about);
}

void Canvas::panBy(QPointF viewPixels) {
    showView({view_.toWorld(-viewPixels), view_.zoom});
}

void Canvas::fit(const Box& area, double closest) {
    const QSize room = (viewport()->size() - QSize(4, 4)).expandedTo({16, 16});
    const double zoom = std::max(Viewport::fitting(area, room, closest, 0.5).zoom, leastZoom);
    showView(Viewport{{}, zoom}.anchored({area.x + area.width / 2.0, area.y + area.height / 2.0},
                                         QRectF(viewport()->rect()).center()));
}

void Canvas::fitScene(double closest) {
    closestFit_ = closest;
    const PreparedScene& shown = workspace_.document.shown();
    Box all;
    for (int index = 0; index < shown.rasters().size(); ++index)
        all = enclosing(all, shownBox(shown, index).grown(shown.scene().sprites[index].collides ? 6 : 0));
    for (int index = 0; index < shown.scene().pieces.size(); ++index)
        all = enclosing(all, Box::spanning(shown.eyeOf({false, index}), shown.eyeOf({false, index})).grown(14));
    fit(all.empty() ? Box{0, 0, 320, 180} : all, closest);
    staysFitted_ = true;
}

void Canvas::reveal(const Box& area, bool closely) {
    const Box visible = view_.visible();
    if (closely || area.width > visible.width || area.height > visible.height)
        fit(area.grown(closely ? 12 : 2));
    else if (intersection(area, visible) != area)
        panBy(QRectF(view_.rect()).center() - view_.toView(area).center());
}

void Canvas::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    if (staysFitted_)
        fitScene(closestFit_);
    else
        setView(view_);
}

void Canvas::drawBackground(QPainter* painter, const QRectF& /*exposed*/) {
    painter->save();
    painter->setWorldTransform({});
    painter->drawImage(0, 0, still_.picture(devicePixelRatio()));
    painter->restore();
    if (!still_.complete())
        QTimer::singleShot(0, viewport(), qOverload<>(&QWidget::update));
}

void Canvas::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    const auto& [shown, answers, stale, options, view] = still_.contents();
    painter->save();
    painter->setWorldTransform({});
    for (const Workspace::Layer& layer : workspace_.layers) {
        painter->save();
        layer(*painter, view);
        painter->restore();
    }
    {
        MarkPainter marks(*painter, view, view.rect(), options.marks);
        marks.paintPieces(shown);
        painter->setOpacity(stale ? staleOpacity : 1);
        const Settings& settings = answers.scene().settings();
        marks.paintLines(*answers.findings, answers.line ? &*answers.line : nullptr);
        if (answers.line)
            marks.paintLine(answers.line->line, answers.line->result, settings.step, options.taken);
        if (const auto& pair = answers.pair; pair && options.taken)
            marks.paintPair(answers.scene().rasters()[pair->a], answers.scene().rasters()[pair->b], pair->result,
                            settings.stride, options.taken);
        painter->setOpacity(1);
        const QStringList& selected = workspace_.selection.ids();
        marks.paintNames(shown, selected.size() == 1 ? selected.front() : QString());
        if (const auto pixel = workspace_.selection.pixel())
            marks.paintCursor(*pixel);
    }
    if (shown.scene().sprites.empty() && shown.scene().pieces.empty())
        paintEmptyAdvice(*painter);
    if (tool_ != nullptr)
        tool_->paint(*painter, view, shown);
    painter->restore();
    paintedRevision_ = answers.revision;
}

void Canvas::paintEmptyAdvice(QPainter& painter) const {
    const QRect middle = view_.rect().adjusted(40, view_.size.height() / 2 - 50, -40, 0);
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.5);
    painter.setFont(large);
    painter.setPen(QColor(214, 220, 230));
    painter.drawText(middle, Qt::AlignHCenter, "Drop images, an atlas or a level here");
    painter.setFont(font());
    painter.setPen(QColor(150, 160, 178));
    painter.drawText(middle.adjusted(0, 40, 0, 0), Qt::AlignHCenter | Qt::TextWordWrap,
                     "Drag two sprites together to test a collision.\nFor sight, draw a wall (W) and place two pieces "
                     "(P).\nFile › Examples has scenes to explore.");
}

ToolEvent Canvas::eventAt(QPointF position, Qt::KeyboardModifiers modifiers) const {
    // The pointer stands for the middle of its screen pixel, which keeps it off the edges between world pixels.
    return {view_.toWorld(position + QPointF(0.25, 0.25)), position, modifiers, view_};
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    setFocus();
    if (toolHasMouse_ || panFrom_)
        return;
    pressedAt_ = event->position();
    if (event->button() != Qt::LeftButton || spaceHeld_) {
        panFrom_ = event->position();
        viewport()->setCursor(Qt::ClosedHandCursor);
    } else if (tool_ != nullptr) {
        toolHasMouse_ = true;
        tool_->press(eventAt(event->position(), event->modifiers()));
        viewport()->update();
    }
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    if (panFrom_) {
        const QPoint moved = (pointer_ - *panFrom_).toPoint();
        *panFrom_ += moved;
        panBy(moved);
        return;
    }
    const ToolEvent at = eventAt(pointer_, event->modifiers());
    if (tool_ != nullptr) {
        const std::uint64_t revision = workspace_.document.revision();
        const bool looksDifferent = toolHasMouse_ ? (tool_->drag(at), true) : tool_->hover(at);
        if (looksDifferent && revision == workspace_.document.revision() && !followSoon_.isActive())
            viewport()->update();
        viewport()->setCursor(spaceHeld_ ? Qt::OpenHandCursor : tool_->cursor());
    }
    emit hovered(pixelAt(at.world));
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    const ToolEvent at = eventAt(event->position(), event->modifiers());
    if (toolHasMouse_ && event->button() == Qt::LeftButton) {
        toolHasMouse_ = false;
        tool_->release(at);
        viewport()->update();
    } else if (std::exchange(panFrom_, std::nullopt) && tool_ != nullptr) {
        viewport()->setCursor(spaceHeld_ ? Qt::OpenHandCursor : tool_->cursor());
        if (event->button() == Qt::RightButton && (event->position() - pressedAt_).manhattanLength() < 4) {
            const PreparedScene& shown = workspace_.document.shown();
            if (const auto object = objectAt(shown, at); object && !workspace_.selection.contains(shown.idOf(*object)))
                workspace_.selection.select({shown.idOf(*object)});
            emit menuRequested(event->globalPosition().toPoint());
        }
    }
}

void Canvas::contextMenuEvent(QContextMenuEvent* event) {
    // The right button also pans, so its menu waits for the release.
    if (event->reason() == QContextMenuEvent::Keyboard)
        emit menuRequested(viewport()->mapToGlobal(viewport()->rect().center()));
}

void Canvas::wheelEvent(QWheelEvent* event) {
    if (event->phase() != Qt::NoScrollPhase && !event->modifiers().testFlag(Qt::ControlModifier)) {
        panBy(event->pixelDelta());
        return;
    }
    wheelRemainder_ += event->angleDelta().y();
    if (const int steps = wheelRemainder_ / QWheelEvent::DefaultDeltasPerStep; steps != 0) {
        wheelRemainder_ %= QWheelEvent::DefaultDeltasPerStep;
        zoomBySteps(steps, event->position());
    }
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const Point arrow = arrowOf(*event);
    if (tool_ == nullptr)
        return;
    if (key == Qt::Key_Space) {
        spaceHeld_ = true;
        viewport()->setCursor(Qt::OpenHandCursor);
    } else if (key == Qt::Key_Escape) {
        if (std::exchange(toolHasMouse_, false)) {
            tool_->cancel();
        } else {
            workspace_.selection.select({});
            workspace_.selection.pickPixel({});
            emit escaped();
        }
        viewport()->update();
    } else if (arrow != Point{} && !toolHasMouse_) {
        if (event->modifiers().testFlag(Qt::ControlModifier) ||
            !tool_->nudge(arrow, eventAt(QRectF(view_.rect()).center(), {})))
            panBy(QPointF(arrow.x, arrow.y) * -40);
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && !toolHasMouse_) {
        const auto pixel = workspace_.selection.pixel();
        tool_->activate(
            eventAt(pixel ? view_.toView(centreOf(*pixel)) : QRectF(view_.rect()).center(), event->modifiers()));
    } else {
        event->ignore();
    }
}

void Canvas::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) {
        spaceHeld_ = false;
        viewport()->setCursor(tool_ != nullptr ? tool_->cursor() : Qt::ArrowCursor);
    }
}

void Canvas::focusOutEvent(QFocusEvent* event) {
    spaceHeld_ = false;
    QGraphicsView::focusOutEvent(event);
}

bool Canvas::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave)
        emit hovered({});
    if (event->type() == QEvent::NativeGesture)
        if (const auto* pinch = static_cast<QNativeGestureEvent*>(event); pinch->gestureType() == Qt::ZoomNativeGesture)
            setZoom(view_.zoom * (1 + pinch->value()), pinch->position());
    return QGraphicsView::viewportEvent(event);
}

} // namespace hitscope::gui
