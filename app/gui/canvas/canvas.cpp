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

constexpr double minZoom = 1.0 / 32768;
constexpr double maxZoom = 64;
constexpr int staleAfterMilliseconds = 150;

/// Whole numbers from 1 up, so that all pixels have the same size; below that, steps of about √2.
double findNextZoomLevel(double zoom, bool closer) {
    std::vector<double> levels;
    for (int power = -15; power < 0; ++power)
        levels.insert(levels.end(), {std::ldexp(1.0, power), std::ldexp(1.5, power)});
    levels.insert(levels.end(), {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, maxZoom});
    if (closer)
        return zoom >= maxZoom ? maxZoom : *std::ranges::upper_bound(levels, zoom);
    return zoom <= minZoom ? minZoom : *std::prev(std::ranges::lower_bound(levels, zoom));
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

    syncTimer_.setSingleShot(true);
    syncTimer_.setTimerType(Qt::PreciseTimer);
    connect(&syncTimer_, &QTimer::timeout, this, &Canvas::syncWithState);
    connect(&workspace.document, &Document::changed, this, [this] {
        if (!analysisWait_.isValid())
            analysisWait_.start();
        // A change of settings moves nothing, so there is nothing to show before its answers.
        const Scene& shown = workspace_.document.shown().scene();
        const bool moved = state_.scene.scene().sprites != shown.sprites ||
                           state_.scene.scene().pieces != shown.pieces;
        const int wait = moved ? 12 : staleAfterMilliseconds;
        if (!syncTimer_.isActive() || syncTimer_.remainingTime() > wait)
            syncTimer_.start(wait);
    });
    connect(&workspace.document, &Document::replaced, this, [this] {
        toolHasMouse_ = false;
        if (tool_ != nullptr)
            tool_->forget();
        fitScene();
    });
    connect(&workspace.analysis, &Analysis::answered, this, [this] {
        analysisWait_.start();
        syncWithState();
    });
    connect(&workspace, &Workspace::viewChanged, this, &Canvas::syncWithState);
    connect(&workspace, &Workspace::revealRequested, this, &Canvas::reveal);
    connect(&workspace, &Workspace::enlargeRequested, this, [this](const Box& area) {
        constexpr int smallestSide = 64;
        if (std::max(area.width, area.height) * view().zoom < smallestSide)
            reveal(area, true);
    });
    connect(&workspace, &Workspace::layersChanged, this, [this] {
        studyLayer_->refresh();
        collectDamage();
    });
    connect(&workspace.selection, &Selection::changed, this, &Canvas::syncWithState);
    connect(&workspace.selection, &Selection::pixelChanged, this, &Canvas::syncWithState);
    fitScene();
}

// The items refer to members, so they must be destroyed first.
Canvas::~Canvas() {
    scene()->clear();
}

void Canvas::addLayers() {
    names_ = new NameLayer(state_);
    studyLayer_ = new CallbackLayer(
        state_, Depth::Studies, [this] { return !workspace_.layers.empty(); },
        [this](QPainter& painter) {
            for (const auto& [id, paint] : workspace_.layers) {
                painter.save();
                paint(painter, state_.view);
                painter.restore();
            }
        });
    toolLayer_ = new CallbackLayer(
        state_, Depth::Tool, [this] { return tool_ != nullptr && tool_->paints(); },
        [this](QPainter& painter) {
            if (tool_ != nullptr)
                tool_->paint(painter, state_.view, state_.scene);
        });
    layers_ = {new ArtLayer(state_),
               new PairLayer(state_),
               new SubjectLayer(state_),
               studyLayer_,
               new DraggableLayer(state_),
               new LineLayer(state_),
               names_,
               toolLayer_};
    for (Layer* layer : layers_)
        scene()->addItem(layer);
}

void Canvas::syncWithState() {
    const Answers& answers = workspace_.analysis.answers();
    const bool current = workspace_.analysis.isCurrent();
    const bool stale =
        !current && analysisWait_.isValid() && analysisWait_.elapsed() >= staleAfterMilliseconds;
    const bool sameFindings = answers.findings == state_.answers.findings;
    SpriteClusters clusters = sameFindings ? state_.clusters : SpriteClusters(*answers.findings);
    const bool offersHandles = tool_ != nullptr && tool_->offersHandles();
    CanvasState next{workspace_.document.shown(),
                     answers,
                     std::move(clusters),
                     stale,
                     workspace_.view(),
                     view(),
                     workspace_.selection.ids(),
                     workspace_.selection.pixel(),
                     offersHandles};
    next.options.marks &= listUsedMarks(next.scene.settings());
    const CanvasState before = std::exchange(state_, std::move(next));
    for (Layer* layer : layers_)
        layer->syncWithState(before);
    collectDamage();
    if (current)
        analysisWait_.invalidate();
    if (current || stale)
        syncTimer_.stop();
    else
        syncTimer_.start(staleAfterMilliseconds);
}

void Canvas::syncWithTool() {
    viewport()->setCursor(spaceHeld_ ? Qt::OpenHandCursor : tool_->cursor());
    if (tool_->offersHandles() != state_.offersHandles)
        return syncWithState();
    toolLayer_->refresh();
    collectDamage();
}

void Canvas::collectDamage() {
    for (Layer* layer : layers_)
        awaitsPaint_ |= layer->takeDamage();
}

bool Canvas::isUpToDate() const {
    return state_.answers.revision == workspace_.document.revision() &&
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
    toolWasClicked_ = false;
    tool_ = tool;
    syncWithTool();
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
        const double clamped =
            std::clamp(origin, -2.0 * limits::coordinate - size / zoom, 2.0 * limits::coordinate);
        return -std::round(clamped * zoom);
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
    syncWithState();
    if (zoomed)
        emit zoomChanged(zoom);
}

void Canvas::showView(const Viewport& view) {
    refit_ = nullptr;
    setView(view);
}

void Canvas::setZoom(double zoom, QPointF anchor) {
    showView(
        Viewport{{}, std::clamp(zoom, minZoom, maxZoom)}.anchored(view().toWorld(anchor), anchor));
}

void Canvas::zoomBySteps(int steps, QPointF anchor) {
    double zoom = view().zoom;
    for (int step = 0; step < std::abs(steps); ++step)
        zoom = findNextZoomLevel(zoom, steps > 0);
    setZoom(zoom, anchor);
}

void Canvas::panBy(QPointF viewPixels) {
    showView({view().toWorld(-viewPixels), view().zoom});
}

void Canvas::fit(const Box& area, double zoomLimit) {
    const QSize room = (viewport()->size() - QSize(4, 4)).expandedTo({16, 16});
    const double zoom = std::max(Viewport::fitting(area, room, zoomLimit, 0.5).zoom, minZoom);
    showView(Viewport{{}, zoom}.anchored({area.x + area.width / 2.0, area.y + area.height / 2.0},
                                         QRectF(viewport()->rect()).center()));
    refit_ = [this, area, zoomLimit] { fit(area, zoomLimit); };
}

void Canvas::fitScene(double zoomLimit) {
    const PreparedScene& shown = workspace_.document.shown();
    Box all;
    for (int index = 0; index < shown.rasters().size(); ++index) {
        const Sprite& sprite = shown.scene().sprites[index];
        Box box = shownBox(shown, index).grown(sprite.collides ? 6 : 0);
        // A level's sky may be many times as large as the level.
        if (const auto& map = shown.scene().board.box;
            map && !sprite.collides && !sprite.source.empty())
            box = intersection(box, *map);
        all = enclosing(all, box);
    }
    for (int index = 0; index < shown.scene().pieces.size(); ++index) {
        const Point eye = shown.eyePixel({false, index});
        all = enclosing(all, Box::spanning(eye, eye).grown(14));
    }
    fit(all.empty() ? Box{0, 0, 320, 180} : all, zoomLimit);
    refit_ = [this, zoomLimit] { fitScene(zoomLimit); };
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
    const bool windowResized = windowSize_ != window()->size();
    windowSize_ = window()->size();
    // The view must not move during a drag, as it would when the drag opens a panel.
    if (const auto refit = refit_; refit && !toolHasMouse_)
        refit();
    else if (windowResized && event->oldSize().isValid())
        setView(view().anchored(view().toWorld(QRectF({}, event->oldSize()).center()),
                                QRectF(viewport()->rect()).center()));
    else
        setView(view());
}

ToolEvent Canvas::makeToolEvent(QPointF position, Qt::KeyboardModifiers modifiers) const {
    // The pointer stands for the middle of its screen pixel, which keeps it off the edges between
    // world pixels.
    return {view().toWorld(position + QPointF(0.25, 0.25)), position, modifiers, view()};
}

ToolEvent Canvas::makeTargetedEvent(QPointF position, Qt::KeyboardModifiers modifiers) const {
    ToolEvent event = makeToolEvent(position, modifiers);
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
        syncWithState();
        toolHasMouse_ = true;
        toolWasClicked_ = true;
        const ToolEvent at = makeTargetedEvent(event->position(), event->modifiers());
        if (event->type() == QEvent::MouseButtonDblClick)
            tool_->doubleClick(at);
        else
            tool_->press(at);
        syncWithTool();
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
            tool_->drag(makeToolEvent(pointer_, event->modifiers()));
        else
            tool_->hover(makeTargetedEvent(pointer_, event->modifiers()));
        syncWithTool();
    }
    emit hovered(pixelAt(makeToolEvent(pointer_, {}).world));
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    const ToolEvent at = makeTargetedEvent(event->position(), event->modifiers());
    if (toolHasMouse_ && event->button() == Qt::LeftButton) {
        toolHasMouse_ = false;
        tool_->release(at);
        syncWithTool();
        return;
    }
    const bool wasPanning = panFrom_.has_value();
    panFrom_.reset();
    if (wasPanning && tool_ != nullptr) {
        syncWithTool();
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
    const Point arrow = arrowKeyOffset(*event);
    if (tool_ == nullptr)
        return;
    if (key == Qt::Key_Space) {
        spaceHeld_ = true;
        viewport()->setCursor(Qt::OpenHandCursor);
    } else if (key == Qt::Key_Escape) {
        if (toolHasMouse_) {
            toolHasMouse_ = false;
            tool_->cancel();
        } else if (!tool_->handleEscape()) {
            if (workspace_.selection.ids().isEmpty() && !workspace_.selection.pixel())
                workspace_.openStudy({});
            workspace_.selection.select({});
            workspace_.selection.pickPixel({});
            emit escaped();
        }
        syncWithTool();
    } else if (arrow != Point{} && !toolHasMouse_) {
        if (event->modifiers().testFlag(Qt::ControlModifier) ||
            !tool_->nudge(arrow, makeToolEvent(QRectF(view().rect()).center(), {})))
            panBy(QPointF(arrow.x, arrow.y) * -40);
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && !toolHasMouse_) {
        const auto pixel = workspace_.selection.pixel();
        const QPointF position =
            pixel ? view().toView(pixelCentre(*pixel)) : QRectF(view().rect()).center();
        // After drawing with the mouse, Enter confirms and must not draw again.
        if (!tool_->handleEnter() && !toolWasClicked_)
            tool_->activate(makeTargetedEvent(position, event->modifiers()));
        syncWithTool();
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
