#pragma once

#include <hitscope/maps/gaps.h>

#include <bit>

/// The geometry behind `findGaps`.
namespace hitscope {

/// Two wall pixels at opposite corners of a box that is otherwise free, with no third nearer to
/// both than they are to each other. Every narrow passage has one across it.
struct Pinch {
    Point p{};
    Point q{};

    int width() const { return std::max(std::abs(q.x - p.x), std::abs(q.y - p.y)) - 1; }
};

/// The pinches at most `maxWidth` wide, narrowest first and then in reading order, with `p` read
/// before `q`. Throws InputError past the limit.
std::vector<Pinch> findAllPinches(const SparseBitmap& walls, int maxWidth, Corners corners,
                                  const Progress& progress);

/// How many pixels are free from `start` to the left (side -1) or right (side 1), up to `maxCount`,
/// which is at most 128.
template <typename Bits>
int countFreePixels(const Bits& bits, Point start, int side, int maxCount) {
    const auto countInWord = [&](Point at) {
        return side > 0 ? std::countr_zero(bits.word(at))
                        : std::countl_zero(bits.word(at - Point{63, 0}));
    };
    const int run = countInWord(start);
    if (run < 64 || maxCount <= 64)
        return std::min(run, maxCount);
    return std::min(run + countInWord(start + Point{64 * side, 0}), maxCount);
}

/// The pixels that the segment between two centres passes through, in order. With closed corners,
/// the pixel a step along x stands between two that share only a corner, so that no line can cross
/// the result.
std::vector<Point> listPixelsAlong(Point from, Point to, Corners corners);

/// A map that is being sealed.
struct GapMap {
    /// The side of the largest square that is too small to be roomy.
    int widestCramped = 0;
    Corners corners = Corners::Closed;
    const SparseBitmap& walls;
    /// The pixels that are not roomy: they lie in no square wider than that which is free of walls.
    SparseBitmap cramped{};
    /// The pixels that are not the top-left of such a square.
    SparseBitmap blockedSquareStarts{};
    /// The walls and the seals.
    SparseBitmap blocked{};
};

/// Looks for clear lines through pinches. It serves one thread, until the map is next changed.
class WitnessFinder {
public:
    explicit WitnessFinder(const GapMap& map)
        : map_(map), isCramped_(map.cramped), blockedSquareStarts_(map.blockedSquareStarts),
          isBlocked_(map.blocked) {}

    /// A line that nothing blocks, between the two pixels, from a roomy pixel to a roomy pixel.
    std::optional<SightLine> findWitness(const Pinch& pinch) const;
    /// The same line, extended a few pixels into the roomy space at both ends.
    SightLine extendWitness(const SightLine& witness) const;

    bool isRoomy(Point pixel) const { return !isCramped_(pixel); }
    /// Whether the pixel, and the centre of a square that makes it roomy, both lie `outward` from
    /// `base`. Testing the centre rejects a square on the near side whose corner crosses the pinch.
    bool isRoomyBeyond(Point pixel, Point base, Point outward) const;
    bool isBlocked(Point pixel) const { return isBlocked_(pixel); }
    bool isClear(Point from, Point to) const;
    Corners corners() const { return map_.corners; }

private:
    /// The quick first try: a line through the middle of the pinch, roughly perpendicular to it.
    std::optional<SightLine> findPerpendicularWitness(const Pinch& pinch) const;

    const GapMap& map_;
    SparseBitmap::Reader isCramped_;
    SparseBitmap::Reader blockedSquareStarts_;
    SparseBitmap::Reader isBlocked_;
};

} // namespace hitscope
