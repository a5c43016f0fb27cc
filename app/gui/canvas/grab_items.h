#pragma once

#include "canvas/canvas_item.h"

/// Graphics items for the objects and handles that the user can drag.
namespace hitscope::gui {

/// A piece, at its own place in the scene. It keeps a size that can be seen and hit at any zoom.
class PieceItem final : public CanvasItem {
public:
    explicit PieceItem(const CanvasState& state);

    void show(int piece, bool selected);
    QPainterPath shape() const override;
    std::optional<Target> targetAt(const ToolEvent& event) const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    int piece_ = -1;
    bool selected_ = false;
    double zoom_ = 0;
    double radius_ = 0;
    int colour_ = 0;
};

/// A selected sprite: its outline, and its origin and velocity while it has handles. A sprite in a
/// cluster is also drawn on top, so that it can be seen and dragged.
class SpriteItem final : public CanvasItem {
public:
    explicit SpriteItem(const CanvasState& state) : CanvasItem(state, Depth::Selection) {}

    void show(int sprite);
    std::optional<Target> targetAt(const ToolEvent& event) const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    bool isDrawnOnTop() const;

    int sprite_ = -1;
};

class HandleItem final : public CanvasItem {
public:
    explicit HandleItem(const CanvasState& state);

    void show(const Handle& handle, bool isAtRest);
    std::optional<Target> targetAt(const ToolEvent& event) const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    Handle handle_;
    bool isAtRest_ = false;
};

/// Creates those items for the objects in view. Thousands of items would make every frame slow, so
/// above a limit this layer paints and picks the objects itself.
class DraggableLayer final : public Layer {
public:
    explicit DraggableLayer(const CanvasState& state) : Layer(state, Depth::Pieces) {}

    std::optional<Target> targetAt(const ToolEvent& event) const override;

private:
    void damageChanges(const CanvasState& before) override;
    void paintPart(QPainter& painter, const QRect& part) override;
    void showHandles();
    /// Adds items to the scene, or deletes the last, until there are `count`.
    template <typename Item>
    void resize(std::vector<Item*>& items, std::size_t count);

    /// The scene owns them.
    std::vector<PieceItem*> pieces_;
    std::vector<SpriteItem*> sprites_;
    std::vector<HandleItem*> handles_;
    /// The pieces in view, and the selected objects in view, that have no items.
    std::vector<int> bulkPieces_;
    std::vector<ObjectRef> bulkSelection_;
};

} // namespace hitscope::gui
