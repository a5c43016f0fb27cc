#pragma once

#include "document/workspace.h"

namespace hitscope::gui {

inline const QColor selectionColour(0x6c, 0xb2, 0xff);

struct ToolEvent {
    Vec2 world{};
    QPointF position{};
    Qt::KeyboardModifiers modifiers{};
    Viewport view{};

    bool shift() const { return modifiers.testFlag(Qt::ShiftModifier); }
    bool control() const { return modifiers.testFlag(Qt::ControlModifier); }
};

/// What the left button and the arrow keys do on the canvas.
class Tool {
public:
    explicit Tool(Workspace& workspace)
        : workspace_(workspace), document_(workspace.document), selection_(workspace.selection) {}
    virtual ~Tool() = default;

    virtual void press(const ToolEvent& event) = 0;
    virtual void drag(const ToolEvent& /*event*/) {}
    virtual void release(const ToolEvent& /*event*/) {}
    /// Whether what `paint` shows has changed.
    virtual bool hover(const ToolEvent& /*event*/) { return false; }
    /// The Enter key: a click at the picked pixel or in the middle of the view.
    virtual void activate(const ToolEvent& event);
    /// An arrow key. It moves the selection unless a tool says otherwise; false when there is nothing to move.
    virtual bool nudge(Point by, const ToolEvent& middle);
    /// Escape during a drag: puts back what the drag changed.
    void cancel();
    /// Drops any drag in progress and leaves the scene as it is.
    virtual void forget() { start_.reset(); }
    /// Outlines the selection.
    virtual void paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const;
    virtual Qt::CursorShape cursor() const { return Qt::CrossCursor; }

protected:
    /// Starts a drag, which will be one undo step.
    void begin();
    /// Makes the scene what it was at `begin` with this change. Does nothing if something else has edited it since.
    bool redoFromStart(const QString& label, const std::function<void(Scene&)>& change);
    /// The scene at `begin`; null outside a drag.
    const PreparedScene* start() const { return start_ ? &*start_ : nullptr; }
    /// The nearest grid point, or the position itself when snapping to the grid is off.
    Vec2 onGrid(Vec2 position) const;

    Workspace& workspace_;
    Document& document_;
    Selection& selection_;

private:
    std::optional<PreparedScene> start_;
    Scene latest_;
    Gesture gesture_ = 0;
};

/// The piece under the pointer, or else the frontmost sprite that shows a pixel there, or else the smallest box.
/// Hidden sprites are passed over, and locked ones too unless `evenLocked`.
std::optional<ObjectRef> objectAt(const PreparedScene& scene, const ToolEvent& event, bool evenLocked = false);

/// Locked sprites stay.
void moveObjects(Scene& scene, const std::vector<ObjectRef>& objects, Vec2 by);

} // namespace hitscope::gui
