#pragma once

#include "tools/tool.h"

/// The tools that act where the user clicks.
namespace hitscope::gui {

/// Places a sight piece, which follows the pointer until the button is let go.
class PieceTool final : public Tool {
public:
    using Tool::Tool;
    void press(const ToolEvent& event) override;
    void drag(const ToolEvent& event) override;
    void release(const ToolEvent& /*event*/) override { forget(); }
};

/// Adds the sight line between two objects, or removes it if it is there.
class LineTool final : public Tool {
public:
    using Tool::Tool;
    void press(const ToolEvent& event) override;
    void drag(const ToolEvent& event) override { hover(event); }
    void release(const ToolEvent& event) override;
    void hover(const ToolEvent& event) override { pointer_ = event.world; }
    bool paints() const override { return !from_.isEmpty(); }
    void forget() override { from_.clear(); }
    void paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const override;

private:
    QString from_;
    Vec2 pointer_;
};

/// Puts the loupe on a pixel; the arrow keys move it.
class PickTool final : public Tool {
public:
    using Tool::Tool;
    void press(const ToolEvent& event) override { selection_.pickPixel(pixelAt(event.world)); }
    void drag(const ToolEvent& event) override { press(event); }
    bool nudge(Point by, const ToolEvent& middle) override;
};

/// Moves a sprite's origin and leaves its art where it is.
class OriginTool final : public Tool {
public:
    using Tool::Tool;
    void press(const ToolEvent& event) override;
    void drag(const ToolEvent& event) override;
    void release(const ToolEvent& /*event*/) override { forget(); }
    bool paints() const override { return true; }
    void paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const override;
};

/// Makes the colour under the pointer transparent in that sprite.
class ColourKeyTool final : public Tool {
public:
    using Tool::Tool;
    void press(const ToolEvent& event) override;
};

/// Tells the Obstacles panel which colour is under the pointer.
class WandTool final : public Tool {
public:
    using Tool::Tool;
    void press(const ToolEvent& event) override;
    void drag(const ToolEvent& event) override;
    void release(const ToolEvent& event) override;
    void forget() override { lasso_.clear(); }
    bool paints() const override { return !lasso_.empty(); }
    void paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const override;

private:
    std::vector<Vec2> lasso_;
};

/// Adds the line between two objects or, if it is there, removes it.
void toggleLine(Workspace& workspace, const QString& from, const QString& to);

} // namespace hitscope::gui
