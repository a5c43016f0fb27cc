#pragma once

#include "tools/tool.h"

#include <hitscope/paint/sprite_clusters.h>

#include <QGraphicsItem>

namespace hitscope::gui {

/// Everything that the canvas's items draw at one moment. The canvas owns it.
struct CanvasState {
    PreparedScene scene{};
    Answers answers{};
    /// Computed from the findings in `answers`.
    SpriteClusters clusters{};
    /// The answers are for an earlier scene, and have been for long enough to mislead.
    bool stale = false;
    ViewOptions options{};
    Viewport view{};
    QStringList selected{};
    std::optional<Point> pixel{};
    bool offersHandles = false;
};

/// From back to front.
enum class Depth { Art, Pairs, Selection, Subject, Studies, Pieces, Lines, Names, Tool, Handles };

/// An item of the canvas's scene, whose units are world pixels.
class CanvasItem : public QGraphicsItem {
public:
    CanvasItem(const CanvasState& state, Depth depth);

    QRectF boundingRect() const override { return bounds_; }
    /// Asked, from front to back, of the items whose shapes Qt finds under the pointer.
    virtual std::optional<Target> targetAt(const ToolEvent& /*event*/) const {
        return std::nullopt;
    }

protected:
    void setBounds(const QRectF& bounds);
    /// Sets the painter to view pixels, as the art and mark painters expect, and returns the part
    /// of the view to paint.
    QRect beginInView(QPainter& painter, const QStyleOptionGraphicsItem& option) const;

    const CanvasState& state_;

private:
    QRectF bounds_;
};

/// Covers the whole view and paints many things at once, since an item for each is several times
/// slower.
class Layer : public CanvasItem {
public:
    using CanvasItem::CanvasItem;

    /// Damages (marks for repainting) whatever changed since `before`.
    void syncWithState(const CanvasState& before);
    void damageAll();
    /// Whether anything was damaged since the last call.
    bool takeDamage() { return std::exchange(damaged_, false) && isVisible(); }
    /// False while parts that ran out of paint time are still to be painted.
    virtual bool complete() const { return true; }

protected:
    /// Damages what changed. Changes of the view and the overlay switches are already handled.
    virtual void damageChanges(const CanvasState& before) = 0;
    virtual void paintPart(QPainter& painter, const QRect& part) = 0;

    void damage(const QRect& part);
    /// Damages a world area, plus the margin that marks can extend beyond it.
    void damage(const Box& area);
    void damageSprites(const PreparedScene& before, const PreparedScene& after);
    /// Dims answers that are out of date.
    void dimIfStale();

private:
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) final;

    bool damaged_ = false;
};

} // namespace hitscope::gui
