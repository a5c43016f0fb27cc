#pragma once

#include "canvas/canvas_item.h"

#include <QRegion>
#include <QTimer>

/// Layers that are too slow to repaint on each mouse move. Qt caches each as a pixmap and repaints
/// only the damaged part.
namespace hitscope::gui {

/// The backdrop, the sprites and the grids.
class ArtLayer final : public Layer {
public:
    explicit ArtLayer(const CanvasState& state);

    std::optional<Target> targetAt(const ToolEvent& event) const override;
    bool complete() const override { return unfinished_.isEmpty(); }

private:
    void damageChanges(const CanvasState& before) override;
    void paintPart(QPainter& painter, const QRect& part) override;
    void paintGrid(QPainter& painter, const QRect& part, const SnapGrid& grid, QColor colour) const;

    /// The region still to paint. A huge map is painted over several frames, so that the window
    /// stays responsive.
    QRegion unfinished_;
    QTimer resumeTimer_;
};

/// The masks, boxes and shapes, and every pair but the subject.
class PairLayer final : public Layer {
public:
    explicit PairLayer(const CanvasState& state);

private:
    void damageChanges(const CanvasState& before) override;
    /// Damages only the pairs and masks that a threshold change affects, which are usually few.
    void damageByThreshold(const Findings& before);
    void paintPart(QPainter& painter, const QRect& part) override;

    /// Indices of the sprites that have their own mask, and the sprite list that they index.
    std::vector<int> ownMaskIndices_;
    SharedList<Sprite> indexedSprites_;
};

} // namespace hitscope::gui
