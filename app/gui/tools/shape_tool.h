#pragma once

#include "tools/tool.h"

namespace hitscope::gui {

/// Draws a rectangle or an ellipse as a new obstacle.
class ShapeTool final : public Tool {
public:
    ShapeTool(Workspace& workspace, ShapeKind kind) : Tool(workspace), kind_(kind) {}

    void press(const ToolEvent& event) override;
    void drag(const ToolEvent& event) override;
    void release(const ToolEvent& /*event*/) override { forget(); }
    /// Draws one of a handy size, to be set by typed values.
    void activate(const ToolEvent& event) override;

private:
    PositionedShape shapeTo(const ToolEvent& event) const;

    ShapeKind kind_;
    Vec2 from_;
};

} // namespace hitscope::gui
