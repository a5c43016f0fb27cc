#pragma once

#include "tools/tool.h"

#include <hitscope/paint/piles.h>

#include <QGraphicsItem>

namespace hitscope::gui {

/// All that the canvas's items show at one moment. They own none of it.
struct Showing {
    PreparedScene scene{};
    Answers answers{};
    /// Of the answers.
    Piles piles{};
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
    CanvasItem(const Showing& showing, Depth depth);

    QRectF boundingRect() const override { return bounds_; }
    /// Asked, from front to back, of the items whose shapes Qt finds under the pointer.
    virtual std::optional<Target> targetAt(const ToolEvent& /*event*/) const {
        return std::nullopt;
    }

protected:
    void setBounds(const QRectF& bounds);
    /// Leaves the painter unscaled at the view's top-left, as the painters of art and marks want
    /// it, and returns the part of the view that is to be painted.
    QRect beginInView(QPainter& painter, const QStyleOptionGraphicsItem& option) const;

    const Showing& showing_;

private:
    QRectF bounds_;
};

/// Covers the whole view and paints many things at once, since an item for each is several times
/// slower.
class Layer : public CanvasItem {
public:
    using CanvasItem::CanvasItem;

    /// Tells Qt what looks different now.
    void follow(const Showing& before);
    void damageAll();
    /// Whether anything was damaged since the last call.
    bool takeDamage() { return std::exchange(damaged_, false) && isVisible(); }
    /// False while a painting that ran out of time is still being made up for.
    virtual bool complete() const { return true; }

protected:
    /// Called when the view and the overlay switches are as they were.
    virtual void damageChanges(const Showing& before) = 0;
    virtual void paintPart(QPainter& painter, const QRect& part) = 0;

    void damage(const QRect& part);
    /// With the reach of marks round it.
    void damage(const Box& area);
    void damageSprites(const PreparedScene& before, const PreparedScene& after);
    /// Dims answers that are out of date.
    void dimIfStale();

private:
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) final;

    bool damaged_ = false;
};

} // namespace hitscope::gui
