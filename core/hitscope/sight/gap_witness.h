#pragma once

#include <hitscope/sight/gaps.h>
#include <hitscope/sight/sparse_bitmap.h>

/// The geometry behind `findGaps`.
namespace hitscope {

/// Two wall pixels at opposite corners of a box that is otherwise free. Every narrow passage has one across it.
struct Pinch {
    Point p{};
    Point q{};

    int width() const { return std::max(std::abs(q.x - p.x), std::abs(q.y - p.y)) - 1; }
};

/// Those at most `maxWidth` wide, narrowest first and then in reading order, with `p` read before `q`.
/// Throws InputError past the limit.
std::vector<Pinch> allPinches(const SparseBitmap& walls, int maxWidth, Corners corners, const Progress& progress);

/// The pixels that the segment between two centres passes through, in order. With closed corners, the pixel a step
/// along x stands between two that share only a corner, so that no line can cross the result.
std::vector<Point> pixelsAlong(Point from, Point to, Corners corners);

/// A map that is being sealed.
struct GapMap {
    int maxWidth = 0;
    Corners corners = Corners::Closed;
    const SparseBitmap& walls;
    /// The pixels that are not roomy: they lie in no square wider than the widest gap that is free of walls.
    SparseBitmap cramped{};
    /// The walls and the seals.
    SparseBitmap blocked{};
};

/// Looks for clear lines through pinches. It serves one thread, until the map is next changed.
class WitnessFinder {
public:
    explicit WitnessFinder(const GapMap& map) : map_(map), isCramped_(map.cramped), isBlocked_(map.blocked) {}

    /// A line that nothing blocks, between the two pixels, from a roomy pixel to a roomy pixel.
    std::optional<SightLine> witnessOf(const Pinch& pinch) const;
    /// The same line carried a little further into the room at both ends.
    SightLine lengthened(const SightLine& witness) const;

    bool isRoomy(Point pixel) const { return !isCramped_(pixel); }
    /// Whether the pixel, and the centre of a square that makes it roomy, both lie `outward` from `base`.
    /// A square that only pokes a corner through a pinch is no room behind it.
    bool isRoomyBeyond(Point pixel, Point base, Point outward) const;
    bool isBlocked(Point pixel) const { return isBlocked_(pixel); }
    bool isClear(Point from, Point to) const;
    Corners corners() const { return map_.corners; }

private:
    std::optional<SightLine> squareOnWitness(const Pinch& pinch) const;

    const GapMap& map_;
    SparseBitmap::Reader isCramped_;
    SparseBitmap::Reader isBlocked_;
};

} // namespace hitscope
