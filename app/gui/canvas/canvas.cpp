#include "canvas.h"

#include "canvas/bulk_layers.h"
#include "canvas/grab_items.h"
#include "widgets/parts.h"

#include <hitscope/base/limits.h>
#include <hitscope/paint/art_painter.h>

#include <QMouseEvent>
#include <QPainter>
#include <QPixmapCache>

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
    // There are few items, and most of them move with the view.
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    // Qt draws hairlines straight into memory only under a clip that is one rectangle.
    setViewportUpdateMode(BoundingRectViewportUpdate);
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
    addLayers();

    followSoon_.setSingleShot(true);
    followSoon_.setTimerType(Qt::PreciseTimer);
    connect(&followSoon_, &QTimer::timeout, this, &Canvas::follow);
    connect(&workspace.document, &Document::changed, this, [this] {
        if (!unanswered_.isValid())
            unanswered_.start();
        // A change of settings moves nothing, so there is nothing to show before its answers.
        const Scene& shown = workspace_.document.shown().scene();
        const bool moved = showing_.scene.scene().sprites != shown.sprites ||
                           showing_.scene.scene().pieces != shown.pieces;
        const int wait = moved ? 12 : staleAfterMilliseconds;
        if (!followSoon_.isActive() || followSoon_.remainingTime() > wait)
            followSoon_.start(wait);
    });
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
    connect(&workspace, &Workspace::layersChanged, this, [this] {
        studyLayer_->refresh();
        noteDamage();
    });
    connect(&workspace.selection, &Selection::changed, this, &Canvas::follow);
    connect(&workspace.selection, &Selection::pixelChanged, this, &Canvas::follow);
    fitScene();
}

// The items refer to members, which would go before them.
Canvas::~Canvas() {
    scene()->clear();
}

void Canvas::addLayers() {
    names_ = new NameLayer(showing_);
    studyLayer_ = new GuestLayer(
        showing_, Depth::Studies, [this] { return !workspace_.layers.empty(); },
        [this](QPainter& painter) {
            for (const auto& [id, paint] : workspace_.layers) {
                painter.save();
                paint(painter, showing_.view);
                painter.restore();
            }
        });
    toolLayer_ = new GuestLayer(
        showing_, Depth::Tool, [this] { return tool_ != nullptr && tool_->paints(); },
        [this](QPainter& painter) {
            if (tool_ != nullptr)
                tool_->paint(painter, showing_.view, showing_.scene);
        });
    layers_ = {new ArtLayer(showing_),
               new PairLayer(showing_),
               new SubjectLayer(showing_),
               studyLayer_,
               new GrabLayer(showing_),
               new LineLayer(showing_),
               names_,
               toolLayer_};
    for (Layer* layer : layers_)
        scene()->addItem(layer);
}

void Canvas::follow() {
    const Answers& answers = workspace_.analysis.answers();
    const bool current = workspace_.analysis.isCurrent();
    const bool stale =
        !current && unanswered_.isValid() && unanswered_.elapsed() >= staleAfterMilliseconds;
    const Showing before = std::exchange(
        showing_,
        {workspace_.document.shown(), answers,
         answers.findings == showing_.answers.findings ? showing_.piles : Piles(*answers.findings),
         stale, workspace_.view(), view(), workspace_.selection.ids(), workspace_.selection.pixel(),
         tool_ != nullptr && tool_->offersHandles()});
    for (Layer* layer : layers_)
        layer->follow(before);
    noteDamage();
    if (current)
        unanswered_.invalidate();
    if (current || stale)
        followSoon_.stop();
    else
        followSoon_.start(staleAfterMilliseconds);
}

void Canvas::followTool() {
    viewport()->setCursor(spaceHeld_ ? Qt::OpenHandCursor : tool_->cursor());
    if (tool_->offersHandles() != showing_.offersHandles)
        return follow();
    toolLayer_->refresh();
    noteDamage();
}

void Canvas::noteDamage() {
    for (Layer* layer : layers_)
        awaitsPaint_ |= layer->takeDamage();
}

bool Canvas::isUpToDate() const {
    return showing_.answers.revision == workspace_.document.revision() &&
           (!isVisible() || (!awaitsPaint_ && std::ranges::all_of(layers_, &Layer::complete)));
}

void Canvas::paintEvent(QPaintEvent* event) {
    // Qt keeps the layers' pictures in this cache, which by default holds hardly one.
    const double kilobytes =
        4.0 * width() * height() * devicePixelRatio() * devicePixelRatio() / 1024;
    QPixmapCache::setCacheLimit(
        std::max(QPixmapCache::cacheLimit(), static_cast<int>(4 * kilobytes) + 16'384));
    awaitsPaint_ = false;
    QGraphicsView::paintEvent(event);
}

void Canvas::setTool(Tool* tool) {
    if (tool_ != nullptr)
        tool_->forget();
    toolHasMouse_ = false;
    tool_ = tool;
    followTool();
}

Viewport Canvas::view() const {
    const QTransform toView = transform();
    return {{-toView.dx() / toView.m11(), -toView.dy() / toView.m11()},
            toView.m11(),
            viewport()->size()};
}

void Canvas::setView(Viewport wanted) {
    const double zoom = wanted.zoom;
    const auto shift = [&](double origin, int size) {
        return -std::round(
            std::clamp(origin, -2.0 * limits::coordinate - size / zoom, 2.0 * limits::coordinate) *
            zoom);
    };
    const bool zoomed = zoom != view().zoom;
    // Scroll bars cannot span ±16 million pixels at 64×, so the transform pans too, and the scene's
    // rectangle is just what shows.
    const QSize size = viewport()->size();
    setTransform({zoom, 0, 0, zoom, shift(wanted.origin.x, size.width()),
                  shift(wanted.origin.y, size.height())});
    const Vec2 origin = view().origin;
    scene()->setSceneRect(origin.x, origin.y, (size.width() - 1) / zoom,
                          (size.height() - 1) / zoom);
    follow();
    if (zoomed)
        emit zoomChanged(zoom);
}

void Canvas::showView(const Viewport& view) {
    refit_ = nullptr;
    setView(view);
}

void Canvas::setZoom(double zoom, QPointF about) {
    showView(
        Viewport{{}, std::clamp(zoom, leastZoom, mostZoom)}.anchored(view().toWorld(about), about));
}

void Canvas::zoomBySteps(int steps, QPointF about) {
    double zoom = view().zoom;
    for (int step = 0; step < std::abs(steps); ++step)
        zoom = nextZoom(zoom, steps > 0);
    setZoom(zoom, about);
}

void Canvas::panBy(QPointF viewPixels) {
    showView({view().toWorld(-viewPixels), view().zoom});
}

void Canvas::fit(const Box& area, double closest) {
    const QSize room = (viewport()->size() - QSize(4, 4)).expandedTo({16, 16});
    const double zoom = std::max(Viewport::fitting(area, room, closest, 0.5).zoom, leastZoom);
    showView(Viewport{{}, zoom}.anchored({area.x + area.width / 2.0, area.y + area.height / 2.0},
                                         QRectF(viewport()->rect()).center()));
    refit_ = [this, area, closest] { fit(area, closest); };
}

void Canvas::fitScene(double closest) {

    const PreparedScene& shown = workspace_.document.shown();
    Box all;
    for (int index = 0; index < shown.rasters().size(); ++index)
        all = enclosing(
            all, shownBox(shown, index).grown(shown.scene().sprites[index].collides ? 6 : 0));
    for (int index = 0; index < shown.scene().pieces.size(); ++index)
        all = enclosing(
            all, Box::spanning(shown.eyeOf({false, index}), shown.eyeOf({false, index})).grown(14));
    fit(all.empty() ? Box{0, 0, 320, 180} : all, closest);
    refit_ = [this, closest] { fitScene(closest); };
}

void Canvas::reveal(const Box& area, bool closely) {
    const Box visible = view().visible();
    if (closely || area.width > visible.width || area.height > visible.height)
        fit(area.grown(closely ? 12 : 2));
    else if (!visible.encloses(area))
        panBy(QRectF(view().rect()).center() - view().toView(area).center());
}

void Canvas::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    const bool withWindow = std::exchange(windowSize_, window()->size()) != window()->size();
    // Nothing may slide away under a drag, as it would when the drag opens a panel.
    if (const auto refit = refit_; refit && !toolHasMouse_)
        refit();
    else if (withWindow && event->oldSize().isValid())
        setView(view().anchored(view().toWorld(QRectF({}, event->oldSize()).center()),
                                QRectF(viewport()->rect()).center()));
    else
        setView(view());
}

ToolEvent Canvas::eventAt(QPointF position, Qt::KeyboardModifiers modifiers) const {
    // The pointer stands for the middle of its screen pixel, which keeps it off the edges between
    // world pixels.
    return {view().toWorld(position + QPointF(0.25, 0.25)), position, modifiers, view()};
}

ToolEvent Canvas::aimedAt(QPointF position, Qt::KeyboardModifiers modifiers) const {
    ToolEvent event = eventAt(position, modifiers);
    for (const QGraphicsItem* item : items(position.toPoint()))
        if (const auto target = static_cast<const CanvasItem*>(item)->targetAt(event)) {
            event.target = *target;
            break;
        }
    return event;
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
        // The items may still be waiting for the answers to the last edit.
        follow();
        toolHasMouse_ = true;
        const ToolEvent at = aimedAt(event->position(), event->modifiers());
        if (event->type() == QEvent::MouseButtonDblClick)
            tool_->pressAgain(at);
        else
            tool_->press(at);
        followTool();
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
    if (tool_ != nullptr) {
        if (toolHasMouse_)
            tool_->drag(eventAt(pointer_, event->modifiers()));
        else
            tool_->hover(aimedAt(pointer_, event->modifiers()));
        followTool();
    }
    emit hovered(pixelAt(eventAt(pointer_, {}).world));
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    const ToolEvent at = aimedAt(event->position(), event->modifiers());
    if (toolHasMouse_ && event->button() == Qt::LeftButton) {
        toolHasMouse_ = false;
        tool_->release(at);
        followTool();
    } else if (std::exchange(panFrom_, std::nullopt) && tool_ != nullptr) {
        followTool();
        if (event->button() == Qt::RightButton &&
            (event->position() - pressedAt_).manhattanLength() < 4) {
            if (!at.target.id.isEmpty() && !workspace_.selection.contains(at.target.id))
                workspace_.selection.select({at.target.id});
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
        } else if (!tool_->backOut()) {
            if (workspace_.selection.ids().isEmpty() && !workspace_.selection.pixel())
                workspace_.openStudy({});
            workspace_.selection.select({});
            workspace_.selection.pickPixel({});
            emit escaped();
        }
        followTool();
    } else if (arrow != Point{} && !toolHasMouse_) {
        if (event->modifiers().testFlag(Qt::ControlModifier) ||
            !tool_->nudge(arrow, eventAt(QRectF(view().rect()).center(), {})))
            panBy(QPointF(arrow.x, arrow.y) * -40);
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && !toolHasMouse_) {
        const auto pixel = workspace_.selection.pixel();
        tool_->activate(
            aimedAt(pixel ? view().toView(centreOf(*pixel)) : QRectF(view().rect()).center(),
                    event->modifiers()));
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
        if (const auto* pinch = static_cast<QNativeGestureEvent*>(event);
            pinch->gestureType() == Qt::ZoomNativeGesture)
            setZoom(view().zoom * (1 + pinch->value()), pinch->position());
    return QGraphicsView::viewportEvent(event);
}

} // namespace hitscope::gui
