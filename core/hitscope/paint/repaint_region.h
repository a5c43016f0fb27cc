#pragma once

#include <hitscope/paint/viewport.h>

#include <QRegion>

#include <vector>

namespace hitscope {

/// Culls boxes against a region of the view that needs repainting. A region of many rectangles is
/// stored as a coarse grid of tiles.
class RepaintRegion {
public:
    /// Marks reach `margin` view pixels past their boxes.
    RepaintRegion(const Viewport& view, const QRegion& region, int margin);

    /// The region's bounding box, in the world.
    const Box& bounds() const { return bounds_; }
    bool shows(const Box& box) const {
        return box.meets(bounds_) && (tiles_.empty() || meetsTile(box));
    }

private:
    QRect tilesUnder(const QRect& part) const;
    bool meetsTile(const Box& box) const;

    Viewport view_;
    Box bounds_;
    QRect whole_;
    int columns_ = 0;
    /// Empty when the region is one rectangle.
    std::vector<char> tiles_;
};

} // namespace hitscope
