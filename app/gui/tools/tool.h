#pragma once

#include "document/workspace.h"

namespace hitscope::gui {

inline const QColor selectionColour(0x6c, 0xb2, 0xff);

/// A grip of the selected sprite or piece.
struct Handle {
    /// `NewVertex` lies between two of a wall's, and `Aim` sets a piece's range and facing.
    enum class Kind { Scale, Rotate, Velocity, Vertex, NewVertex, Aim, Cone, Size };

    Kind kind = Kind::Scale;
    /// For scaling: which side or corner of the frame, each of -1, 0 and 1.
    Point side{};
    QPointF position{};
    /// The index that the wall's vertex has, or will have.
    int vertex = 0;
};

/// What is under the pointer.
struct Target {
    /// Empty over bare floor. For a handle, its owner's.
    QString id{};
    std::optional<Handle> handle{};
};

struct ToolEvent {
    Vec2 world{};
    QPointF position{};
    Qt::KeyboardModifiers modifiers{};
    Viewport view{};
    /// Empty during a drag.
    Target target{};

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
    virtual void hover(const ToolEvent& /*event*/) {}
    /// The second press of a double click.
    virtual void doubleClick(const ToolEvent& event) { press(event); }
    /// Enter ends a wall or polygon that is being drawn. False when there is none.
    virtual bool handleEnter() { return false; }
    /// Otherwise, for keyboard users, it is a click at the picked pixel or in the middle of the
    /// view.
    virtual void activate(const ToolEvent& event);
    /// An arrow key. It moves the selection unless a tool says otherwise; false when there is
    /// nothing to move.
    virtual bool nudge(Point by, const ToolEvent& middle);
    /// Escape outside a drag. False when the tool has nothing of its own to back out of.
    virtual bool handleEscape() { return false; }
    /// Escape during a drag: puts back what the drag changed.
    virtual void cancel();
    /// Drops any drag in progress and leaves the scene as it is.
    virtual void forget() { start_.reset(); }
    /// Whether `paint` has anything to show now.
    virtual bool paints() const { return false; }
    virtual void paint(QPainter& /*painter*/, const Viewport& /*view*/,
                       const PreparedScene& /*shown*/) const {}
    /// Whether a lone selected object should have its handles now.
    virtual bool offersHandles() const { return false; }
    virtual Qt::CursorShape cursor() const { return Qt::CrossCursor; }

protected:
    /// Starts a drag, which will be one undo step.
    void begin();
    /// Restores the scene as it was at `begin`, and applies this change to it. Does nothing if
    /// something else has edited it since.
    bool editFromStart(const QString& label, const std::function<void(Scene&)>& change);
    /// The scene at `begin`; null outside a drag.
    const PreparedScene* start() const { return start_ ? &*start_ : nullptr; }
    /// The nearest grid point, or the position itself when snapping to the grid is off.
    /// The middle of its grid cell, when snapping to the grid.
    Vec2 snapToCellCentre(Vec2 position) const;
    Vec2 snapToGrid(Vec2 position) const;

    Workspace& workspace_;
    Document& document_;
    Selection& selection_;

private:
    std::optional<PreparedScene> start_;
    Scene latest_;
    Gesture gesture_ = 0;
};

/// Locked sprites are not moved.
void moveObjects(Scene& scene, const std::vector<ObjectRef>& objects, Vec2 by);

} // namespace hitscope::gui
