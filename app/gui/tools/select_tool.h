#pragma once

#include "tools/handles.h"
#include "tools/wall_snapping.h"

namespace hitscope::gui {

/// Selects by click and by rubber band, moves the selection, and works the handles of a lone
/// object.
class SelectTool final : public Tool {
public:
    using Tool::Tool;

    void press(const ToolEvent& event) override;
    void drag(const ToolEvent& event) override;
    void release(const ToolEvent& event) override;
    void hover(const ToolEvent& event) override;
    void doubleClick(const ToolEvent& event) override;
    void forget() override;
    bool paints() const override { return onWall_ || (mode_ == Mode::Band && moved_); }
    bool offersHandles() const override;
    void paint(QPainter& painter, const Viewport& view, const PreparedScene& shown) const override;
    Qt::CursorShape cursor() const override { return cursor_; }

private:
    enum class Mode { Idle, Move, Handle, Band };

    std::optional<ObjectRef> findSingleSelected(const PreparedScene& scene) const;

    /// A drag over such a picture selects what lies on it, and does not move it.
    bool isUnselectedModule(const QString& id) const;
    bool selectLineAt(const ToolEvent& event);
    void move(const ToolEvent& event);
    void dragHandle(const ToolEvent& event);
    void selectInBand(const ToolEvent& event);

    Mode mode_ = Mode::Idle;
    ToolEvent pressed_;
    bool moved_ = false;
    QString grabbed_;
    Handle handle_;
    /// How far a sweep's tick shows the sprite from where it is saved.
    Vec2 shownOffset_;
    /// What a dragged vertex has snapped to.
    std::optional<WallPoint> onWall_;
    Vec2 bandEnd_;
    QStringList selectionBeforeBand_;
    Qt::CursorShape cursor_ = Qt::ArrowCursor;
};

} // namespace hitscope::gui
