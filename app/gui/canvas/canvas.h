#pragma once

#include "canvas/overlay_layers.h"

#include <QGraphicsView>
#include <QTimer>

namespace hitscope::gui {

/// The view of the scene. It handles zoom and pan, and passes all other input to the current tool.
/// Its graphics scene has a few layers for numerous objects, and one item for each object that the
/// user can drag.
class Canvas : public QGraphicsView {
    Q_OBJECT

public:
    /// QFrame has an enumerator of this name.
    using Box = hitscope::Box;

    explicit Canvas(Workspace& workspace);
    ~Canvas() override;

    void setTool(Tool* tool);
    /// What the view's transform shows.
    Viewport view() const;
    Vec2 middle() const { return view().toWorld(QRectF(viewport()->rect()).center()); }
    const std::vector<NameTag>& nameTags() const { return names_->tags(); }

    /// The pointer if it is over the canvas, since that is where a paste is expected.
    Vec2 pointerOrMiddle() const { return underMouse() ? view().toWorld(pointer_) : middle(); }

    void showView(const Viewport& view);
    /// Keeps the world point under `anchor` where it is.
    void setZoom(double zoom, QPointF anchor);
    void zoomBySteps(int steps, QPointF anchor);
    /// These two keep the area fitted as the canvas is resized, until the user zooms or pans.
    void fit(const Box& area, double zoomLimit = 24);
    void fitScene(double zoomLimit = 24);
    void reveal(const Box& area, bool closely);
    /// Whether what was last painted is the whole of the current scene with its own answers.
    bool isUpToDate() const;

signals:
    void zoomChanged(double zoom);
    void hovered(std::optional<hitscope::Point> pixel);
    void menuRequested(QPoint screenPosition);
    /// Escape was pressed outside a drag.
    void escaped();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void addLayers();
    void setView(Viewport wanted);
    void panBy(QPointF viewPixels);
    void syncWithState();
    void syncWithTool();
    void collectDamage();
    ToolEvent makeToolEvent(QPointF position, Qt::KeyboardModifiers modifiers) const;
    /// Like `makeToolEvent`, and also finds the object or handle at that position.
    ToolEvent makeTargetedEvent(QPointF position, Qt::KeyboardModifiers modifiers) const;

    Workspace& workspace_;
    Tool* tool_ = nullptr;
    CanvasState state_;
    /// The scene owns them.
    std::vector<Layer*> layers_;
    NameLayer* names_ = nullptr;
    CallbackLayer* studyLayer_ = nullptr;
    CallbackLayer* toolLayer_ = nullptr;
    /// Delays painting briefly until the analysis is done, so that art and overlays move together.
    QTimer syncTimer_;
    QElapsedTimer analysisWait_;
    bool awaitsPaint_ = false;
    /// Repeats the last fit; null once the user has zoomed or panned.
    std::function<void()> refit_;
    QSize windowSize_;
    bool spaceHeld_ = false;
    bool toolHasMouse_ = false;
    /// Since the tool was chosen.
    bool toolWasClicked_ = false;
    std::optional<QPointF> panFrom_;
    QPointF pressedAt_;
    QPointF pointer_;
    int wheelRemainder_ = 0;
};

} // namespace hitscope::gui
