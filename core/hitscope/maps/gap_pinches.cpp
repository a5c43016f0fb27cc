#include <hitscope/maps/gap_witness.h>

#include <hitscope/base/phrases.h>

#include <bit>

namespace hitscope {
namespace {

/// Whether a third wall pixel is nearer to both ends than they are to each other. A line between
/// them then passes a narrower pinch too, which is so of nearly every pair along a rough wall.
bool hasNarrower(const Bitmap& bits, const Pinch& pinch) {
    const auto reachOf = [&](Point end) { return Box::spanning(end, end).grown(pinch.width()); };
    const Box near = intersection(reachOf(pinch.p), reachOf(pinch.q));
    for (int y = near.y; y < near.bottom(); ++y)
        for (int x = near.x; x < near.right(); x += 64)
            if (std::countr_zero(bits.word({x, y})) < std::min(near.right() - x, 64))
                return true;
    return false;
}

/// Adds the pinches from wall pixel `p` to the right of it and below it.
void addPinchesFrom(const Bitmap& bits, Point p, int maxWidth, std::vector<Pinch>& pinches) {
    // In a straight corridor every pinch has the same lines, so the first stands for all.
    const auto repeats = [&](Point q, Point back) {
        const Point step{-back.y, -back.x};
        Point at = p + back + step;
        while (at != q + back && !bits.get(at))
            at = at + step;
        return at == q + back && bits.get(p + back) && bits.get(q + back);
    };
    for (const int side : {1, -1}) {
        int columns = 1 + freeRun(bits, p + Point{side, 0}, side, maxWidth + 1);
        if (const Point q{p.x + columns, p.y};
            side > 0 && columns > 1 && columns <= maxWidth + 1 && !repeats(q, {0, -1}))
            pinches.push_back({p, q});
        for (int rows = 1; rows <= maxWidth + 1 && columns > 0; ++rows) {
            const int run = freeRun(bits, {p.x, p.y + rows}, side, columns);
            const Point q{p.x + side * run, p.y + rows};
            if (run < columns && (run > 0 || (side > 0 && rows > 1 && !repeats(q, {-1, 0}))))
                pinches.push_back({p, q});
            columns = run;
        }
    }
}

std::vector<Pinch> pinchesIn(const SparseBitmap& walls, Point tile, int maxWidth, Corners corners) {
    const int margin = maxWidth + 2;
    const Box area = SparseBitmap::tileBox(tile).grown(margin);
    const Bitmap bits = walls.cropped(area);
    std::vector<Pinch> pinches;
    for (int y = margin; y < margin + SparseBitmap::tileSide; ++y)
        for (int x = margin; x < margin + SparseBitmap::tileSide; x += 64)
            for (std::uint64_t edge =
                     bits.word({x, y}) & ~(bits.word({x + 1, y}) & bits.word({x, y + 1}));
                 edge != 0; edge &= edge - 1)
                addPinchesFrom(bits, {x + std::countr_zero(edge), y}, maxWidth, pinches);
    std::erase_if(pinches, [&](const Pinch& pinch) {
        return pinch.width() == 0 ? corners == Corners::Closed : hasNarrower(bits, pinch);
    });
    for (Pinch& pinch : pinches)
        pinch = {pinch.p + area.topLeft(), pinch.q + area.topLeft()};
    return pinches;
}

} // namespace

std::vector<Pinch> allPinches(const SparseBitmap& walls, int maxWidth, Corners corners,
                              const Progress& progress) {
    const std::vector<Point> tiles = walls.tiles();
    std::vector<std::vector<Pinch>> ofTile(tiles.size());
    std::atomic<std::size_t> count = 0;
    parallelFor(tiles.size(), progress, [&](std::size_t index) {
        ofTile[index] = pinchesIn(walls, tiles[index], maxWidth, corners);
        count += ofTile[index].size();
        if (count > limits::gapPinches)
            throw InputError({}, {},
                             "the walls have more narrow places than the limit of " +
                                 grouped(limits::gapPinches) +
                                 " for finding gaps; drop the specks of a noisy picture, or raise "
                                 "its threshold");
    });
    std::vector<Pinch> pinches;
    for (const std::vector<Pinch>& some : ofTile)
        pinches.insert(pinches.end(), some.begin(), some.end());
    std::ranges::sort(pinches, {}, [](const Pinch& pinch) {
        return std::tuple(pinch.width(), pinch.p.y, pinch.p.x, pinch.q.y, pinch.q.x);
    });
    return pinches;
}

} // namespace hitscope
