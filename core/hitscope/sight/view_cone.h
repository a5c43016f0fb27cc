#pragma once

#include <hitscope/pixel/bitmap.h>
#include <hitscope/scene/scene.h>

namespace hitscope {

/// The part of `row`, which is one pixel high, where `holds(x)`. That changes at most once along
/// it, so it is found by binary search.
template <typename Holds>
Box findRowPartWhere(const Box& row, const Holds& holds) {
    if (row.empty())
        return {};
    const bool atStart = holds(row.x);
    if (atStart == holds(row.right() - 1))
        return atStart ? row : Box();
    int low = row.x + 1, high = row.right();
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (holds(middle) == atStart)
            low = middle + 1;
        else
            high = middle;
    }
    return atStart ? Box{row.x, row.y, low - row.x, 1} : Box{low, row.y, row.right() - low, 1};
}

/// The convex hull of an eye and an area: all that lines between them pass through.
class ViewWedge {
public:
    ViewWedge(Point eye, const Box& area) : eye_(eye), area_(area) {}

    /// Leaves out most of what lies outside the wedge, and nothing within it.
    Box clip(const Box& box) const;
    bool mayMeet(const Box& box) const { return !clip(box).empty(); }

private:
    Point eye_;
    Box area_;
};

/// The pixels of `area` that lie within the cone of an eye.
Bitmap rasteriseViewCone(const ViewCone& cone, Point eye, const Box& area);

} // namespace hitscope
