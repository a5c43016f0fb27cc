#pragma once

#include "canvas/still_layer.h"
#include "tools/tool.h"

#include <QGraphicsView>
#include <QTimer>

namespace hitscope::gui {

/// The view of the scene. It zooms and pans by itself, and hands all other input to the current tool.
/// Its scene holds no items: a few layers that each paint everything are several times quicker than an item a sprite.
class Canvas : public QGraphicsView {
    Q_OBJECT

public:
    /// QFrame has an enumerator of this name.
    using Box = hitscope::Box;

    explicit Canvas(Workspace& workspace);

    void setTool(Tool* tool);
    const Viewport& view() const { return view_; }
    Vec2 middle() const { return view_.toWorld(QRectF(view_.rect()).center()); }

    /// The pointer if it is over the canvas, since that is where a paste is expected.
    Vec2 pointerOrMiddle() const { return underMouse() ? view_.toWorld(pointer_) : middle(); }

    void showView(const Viewport& view);
    /// Keeps the world point under `about` where it is.
    void setZoom(double zoom, QPointF about);
    void zoomBySteps(int steps, QPointF about);
    void fit(const Box& area, double closest = 24);
    /// Stays fitted as the window changes size, until the user zooms, pans or edits.
    void fitScene(double closest = 24);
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
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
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
    void setView(Viewport view);
    void panBy(QPointF viewPixels);
    void follow();
    ToolEvent eventAt(QPointF position, Qt::KeyboardModifiers modifiers) const;
    void paintEmptyAdvice(QPainter& painter) const;

    Workspace& workspace_;
    Tool* tool_ = nullptr;
    Viewport view_;
    StillLayer still_;
    /// Painting waits a moment for the answers, so that art and overlays move as one.
    QTimer followSoon_;
    QElapsedTimer unanswered_;
    std::uint64_t paintedRevision_ = 0;
    bool staysFitted_ = true;
    double closestFit_ = 24;
    bool spaceHeld_ = false;
    bool toolHasMouse_ = false;
    std::optional<QPointF> panFrom_;
    QPointF pressedAt_;
    QPointF pointer_;
    int wheelRemainder_ = 0;
};

} // namespace hitscope::gui
