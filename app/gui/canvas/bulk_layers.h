#pragma once

#include "canvas/canvas_item.h"

#include <QRegion>
#include <QTimer>

/// Too slow to paint for each mouse move, so Qt keeps each as a picture and asks only for the
/// damaged part.
namespace hitscope::gui {

/// The backdrop, the sprites and the grids.
class ArtLayer final : public Layer {
public:
    explicit ArtLayer(const Showing& showing);

    std::optional<Target> targetAt(const ToolEvent& event) const override;
    bool complete() const override { return unfinished_.isEmpty(); }

private:
    void damageChanges(const Showing& before) override;
    void paintPart(QPainter& painter, const QRect& part) override;
    void paintGrid(QPainter& painter, const QRect& part, const SnapGrid& grid, QColor colour) const;

    /// A huge map comes in over several frames, and the window answers meanwhile.
    QRegion unfinished_;
    QTimer catchUp_;
};

/// The masks, boxes and shapes, and every pair but the subject.
class PairLayer final : public Layer {
public:
    explicit PairLayer(const Showing& showing);

private:
    void damageChanges(const Showing& before) override;
    /// A step of the threshold changes few of many pairs.
    void damageByThreshold(const Findings& before);
    void paintPart(QPainter& painter, const QRect& part) override;

    /// The sprites that have masks of their own, among these.
    std::vector<int> masked_;
    SharedList<Sprite> searchedForMasks_;
};

} // namespace hitscope::gui
