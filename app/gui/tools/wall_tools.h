#pragma once

#include "tools/wall_snapping.h"

/// The tools whose points snap to walls and to the grid.
namespace hitscope::gui {

class SnappingTool : public Tool {
public:
    using Tool::Tool;

    void hover(const ToolEvent& event) override { snapPointer(event); }
    bool paints() const override { return onWall_.has_value(); }
    void paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const override;
    void forget() override;

protected:
    /// Snaps the pointer, and returns the result. Shift constrains it to horizontal, vertical or
    /// diagonal from `anchor`.
    Vec2 snapPointer(const ToolEvent& event, std::optional<Vec2> anchor = {});

    Vec2 pointer_;
    std::optional<WallPoint> onWall_;
};

/// A drag draws one straight wall. Clicks chain a wall's vertices until it closes, or until a
/// double click, Enter or Escape.
class WallTool final : public SnappingTool {
public:
    using SnappingTool::SnappingTool;

    void press(const ToolEvent& event) override;
    void drag(const ToolEvent& event) override;
    void release(const ToolEvent& event) override;
    void hover(const ToolEvent& event) override;
    void doubleClick(const ToolEvent& event) override;
    /// Outside a chain it draws a wall of a handy size, to be set by typed values.
    void activate(const ToolEvent& event) override;
    bool handleEnter() override;
    bool handleEscape() override;
    void forget() override;
    bool paints() const override { return first_ || SnappingTool::paints(); }
    void paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const override;

private:
    /// The chain so far. It is read from the scene, so that Undo takes its last vertex back.
    std::vector<Vec2> chain() const;
    void extendTo(Vec2 point);

    std::optional<Vec2> first_;
    QString wall_;
    /// As the chain was at the press.
    std::vector<Vec2> before_;
    QPointF pressedAt_;
    bool isDrag_ = false;
};

/// A click puts a door of one square into a wall, and a drag puts one between two points.
class DoorTool final : public SnappingTool {
public:
    using SnappingTool::SnappingTool;

    void press(const ToolEvent& event) override;
    void drag(const ToolEvent& event) override;
    void release(const ToolEvent& event) override;

private:
    void placeDoor(Vec2 from, Vec2 to);

    Vec2 from_;
    QPointF pressedAt_;
    bool isDrag_ = false;
};

/// Shows the length of a drag until the next.
class RulerTool final : public SnappingTool {
public:
    using SnappingTool::SnappingTool;

    void press(const ToolEvent& event) override;
    void drag(const ToolEvent& event) override;
    void forget() override;
    bool paints() const override { return from_ || SnappingTool::paints(); }
    void paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const override;

private:
    QString describeLength() const;

    std::optional<Vec2> from_;
    Vec2 to_;
};

} // namespace hitscope::gui
