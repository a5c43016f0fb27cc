#pragma once

#include "tools/tool.h"

#include <hitscope/scene/stroke.h>

namespace hitscope::gui {

/// Paints by hand: obstacles, or one sprite's collision mask.
class BrushTool final : public Tool {
public:
    enum class Mode { Obstacle, Eraser, MaskSolid, MaskClear };

    BrushTool(Workspace& workspace, Mode mode) : Tool(workspace), mode_(mode) {}

    void press(const ToolEvent& event) override;
    void drag(const ToolEvent& event) override;
    void release(const ToolEvent& event) override;
    void hover(const ToolEvent& event) override { pointer_ = event.world; }
    void forget() override;
    bool paints() const override { return true; }
    void paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const override;

private:
    bool paintsMask() const { return mode_ == Mode::MaskSolid || mode_ == Mode::MaskClear; }
    /// The sprites that the stroke so far would change, in the scene at its start.
    std::vector<int> findTargetSprites() const;
    const char* undoLabel() const;
    /// Returns false if the stroke leaves the sprite unchanged.
    bool applyStroke(Sprite& sprite) const;
    void apply();

    Mode mode_;
    Stroke stroke_;
    /// On large pictures the stroke is only outlined until the button is let go.
    bool deferred_ = false;
    QStringList selectedAtStart_;
    std::optional<Vec2> pointer_;
};

} // namespace hitscope::gui
