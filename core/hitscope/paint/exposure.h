#pragma once

#include <hitscope/paint/viewport.h>

#include <QRegion>

#include <vector>

namespace hitscope {

/// Tells quickly whether a box's marks may show in a region of the view, however many pieces that
/// has.
class Exposure {
public:
    /// Marks reach `margin` view pixels past their boxes.
    Exposure(const Viewport& view, const QRegion& region, int margin);

    /// In the world, round all of the region.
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
