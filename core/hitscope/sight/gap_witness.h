#pragma once

#include <hitscope/sight/line.h>
#include <hitscope/sight/sparse_bitmap.h>

/// The geometry behind `findGaps`.
namespace hitscope {

/// Two wall pixels at opposite corners of a box that is otherwise free. Every narrow passage has one across it.
struct Pinch {
    Point p{};
    Point q{};

    int width() const { return std::max(std::abs(q.x - p.x), std::abs(q.y - p.y)) - 1; }
};

/// The pixels that the segment between two centres passes through, in order. With closed corners, the pixel a step
/// along x stands between two that share only a corner, so that no line can cross the result.
std::vector<Point> pixelsAlong(Point from, Point to, Corners corners);

/// Looks for clear lines through pinches, in a map that is being sealed.
class WitnessFinder {
public:
    WitnessFinder(const SparseBitmap& walls, const SparseBitmap& seals, int maxWidth, Corners corners)
        : walls_(walls), seals_(seals), maxWidth_(maxWidth), corners_(corners) {}

    /// A line that neither walls nor seals block, between the two pixels, from a roomy pixel to a roomy pixel.
    std::optional<SightLine> witnessOf(const Pinch& pinch) const;
    /// The same line carried a little further into the room at both ends.
    SightLine lengthened(const SightLine& witness) const;

    /// Whether the pixel lies in a square wider than the widest gap that holds no wall. With `outward`, the pixel and
    /// the square's centre must both lie that way from `base`.
    bool isRoomy(Point pixel, Point base = {}, Point outward = {}) const;
    bool isBlocked(Point pixel) const { return walls_.get(pixel) || seals_.get(pixel); }
    bool isClear(Point from, Point to) const;
    Corners corners() const { return corners_; }

private:
    std::optional<SightLine> squareOnWitness(const Pinch& pinch) const;

    const SparseBitmap& walls_;
    const SparseBitmap& seals_;
    int maxWidth_;
    Corners corners_;
};

} // namespace hitscope
