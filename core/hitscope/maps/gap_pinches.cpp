#include <hitscope/maps/gap_witness.h>

#include <hitscope/base/phrases.h>

#include <bit>

namespace hitscope {
namespace {

/// Whether a third wall pixel is nearer to both ends than they are to each other: the test of a
/// relative neighbourhood graph. If so, any line through this pinch also crosses a narrower one.
bool hasNarrowerPinch(const Bitmap& bits, const Pinch& pinch) {
    const auto boxAround = [&](Point end) { return Box::spanning(end, end).grown(pinch.width()); };
    const Box near = intersection(boxAround(pinch.p), boxAround(pinch.q));
    for (int y = near.y; y < near.bottom(); ++y)
        for (int x = near.x; x < near.right(); x += 64)
            if (std::countr_zero(bits.word({x, y})) < std::min(near.right() - x, 64))
                return true;
    return false;
}

/// Adds the pinches from wall pixel `p` to the right of it and below it.
void addPinchesFrom(const Bitmap& bits, Point p, int maxWidth, std::vector<Pinch>& pinches) {
    // Whether the same pinch exists one pixel `back`. A straight corridor needs only its first one.
    const auto isRepeated = [&](Point q, Point back) {
        const Point step{-back.y, -back.x};
        Point at = p + back + step;
        while (at != q + back && !bits.get(at))
            at = at + step;
        return at == q + back && bits.get(p + back) && bits.get(q + back);
    };
    for (const int side : {1, -1}) {
        int columns = 1 + countFreePixels(bits, p + Point{side, 0}, side, maxWidth + 1);
        const Point inSameRow{p.x + columns, p.y};
        const bool isNarrowRun = columns > 1 && columns <= maxWidth + 1;
        if (side > 0 && isNarrowRun && !isRepeated(inSameRow, {0, -1}))
            pinches.push_back({p, inSameRow});
        for (int rows = 1; rows <= maxWidth + 1 && columns > 0; ++rows) {
            const int run = countFreePixels(bits, {p.x, p.y + rows}, side, columns);
            const Point q{p.x + side * run, p.y + rows};
            const bool isDiagonal = run > 0;
            // Both sides reach the pixel straight below, so only the right side adds it.
            const bool isVertical = !isDiagonal && side > 0 && rows > 1;
            if (run < columns && (isDiagonal || (isVertical && !isRepeated(q, {-1, 0}))))
                pinches.push_back({p, q});
            columns = run;
        }
    }
}

std::vector<Pinch> findPinchesInTile(const SparseBitmap& walls, Point tile, int maxWidth,
                                     Corners corners) {
    const int margin = maxWidth + 2;
    const Box area = SparseBitmap::tileBox(tile).grown(margin);
    const Bitmap bits = walls.cropped(area);
    std::vector<Pinch> pinches;
    for (int y = margin; y < margin + SparseBitmap::tileSide; ++y)
        for (int x = margin; x < margin + SparseBitmap::tileSide; x += 64) {
            // Wall pixels with a free pixel to the right or below.
            const std::uint64_t covered = bits.word({x + 1, y}) & bits.word({x, y + 1});
            for (std::uint64_t edge = bits.word({x, y}) & ~covered; edge != 0; edge &= edge - 1)
                addPinchesFrom(bits, {x + std::countr_zero(edge), y}, maxWidth, pinches);
        }
    std::erase_if(pinches, [&](const Pinch& pinch) {
        return pinch.width() == 0 ? corners == Corners::Closed : hasNarrowerPinch(bits, pinch);
    });
    for (Pinch& pinch : pinches)
        pinch = {pinch.p + area.topLeft(), pinch.q + area.topLeft()};
    return pinches;
}

} // namespace

std::vector<Pinch> findAllPinches(const SparseBitmap& walls, int maxWidth, Corners corners,
                                  const Progress& progress) {
    const std::vector<Point> tiles = walls.tiles();
    std::vector<std::vector<Pinch>> pinchesByTile(tiles.size());
    std::atomic<std::size_t> count = 0;
    parallelFor(tiles.size(), progress, [&](std::size_t index) {
        pinchesByTile[index] = findPinchesInTile(walls, tiles[index], maxWidth, corners);
        count += pinchesByTile[index].size();
        if (count > limits::gapPinches)
            throw InputError(
                {}, {},
                "the walls have more narrow places than the limit of " +
                    grouped(limits::gapPinches) +
                    " for finding gaps; despeckle a noisy image, or raise its threshold");
    });
    std::vector<Pinch> pinches;
    for (const std::vector<Pinch>& tilePinches : pinchesByTile)
        pinches.insert(pinches.end(), tilePinches.begin(), tilePinches.end());
    std::ranges::sort(pinches, {}, [](const Pinch& pinch) {
        return std::tuple(pinch.width(), pinch.p.y, pinch.p.x, pinch.q.y, pinch.q.x);
    });
    return pinches;
}

} // namespace hitscope
