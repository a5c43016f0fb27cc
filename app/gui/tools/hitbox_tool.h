#pragma once

#include "tools/select_tool.h"

namespace hitscope::gui {

/// Draws, moves and reshapes the hitboxes of the selected sprite. Off its shapes, it selects and
/// moves sprites.
class HitboxTool final : public Tool {
public:
    explicit HitboxTool(Workspace& workspace) : Tool(workspace), select_(workspace) {}

    void press(const ToolEvent& event) override;
    void drag(const ToolEvent& event) override;
    void release(const ToolEvent& event) override;
    void hover(const ToolEvent& event) override;
    /// Finishes a polygon or a line, or draws a shape of a handy size, to be set by typed values.
    void activate(const ToolEvent& event) override;
    bool handleEnter() override;
    bool nudge(Point by, const ToolEvent& middle) override;
    bool handleEscape() override;
    void cancel() override;
    void forget() override;
    bool paints() const override { return true; }
    void paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const override;
    Qt::CursorShape cursor() const override { return editing().pen ? Qt::CrossCursor : cursor_; }

private:
    enum class Mode { Idle, Sprites, Draw, Move, Reshape };
    struct Grip {
        QPointF position{};
        int index = 0;
        /// It lies on the edge before this index, and taking it makes a new corner.
        bool isNew = false;
    };

    const ShapeEditing& editing() const { return workspace_.view().shapes; }
    /// The chosen shape's grips: the handles that reshape it.
    std::vector<Grip> grips(const Viewport& view) const;
    std::optional<Grip> findGripAt(const ToolEvent& event) const;
    /// -1 when there is none.
    int findShapeAt(const ToolEvent& event) const;
    bool hasVertexPen() const;
    bool isPlacingVertices() const;
    void addCorner(const ToolEvent& event);
    void finishVertices();
    void beginReshape(const Grip& grip);
    /// Restores the scene as it was at the press, then adds the shape that `make` returns or
    /// replaces the chosen shape with it.
    bool applyShape(const std::function<HitShape()>& make);
    void stopDrawing();

    SelectTool select_;
    Mode mode_ = Mode::Idle;
    /// As they were at the press.
    Sprite sprite_;
    std::optional<HitShape> shape_;
    ToolEvent pressed_;
    int grip_ = 0;
    bool moved_ = false;
    bool drew_ = false;
    /// The corners of the polygon or line being drawn, in frame coordinates.
    Ring corners_;
    Vec2 pointer_;
    Qt::CursorShape cursor_ = Qt::ArrowCursor;
};

} // namespace hitscope::gui
