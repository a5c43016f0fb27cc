#include <hitscope/studies/offset_map/offset_map.h>

#include <hitscope/base/phrases.h>

namespace hitscope {

Box findMeetingMoves(const Box& a, const Box& b) {
    return a.empty() || b.empty() ? Box{}
                                  : Box::fromEdges(a.x - b.right() + 1, a.y - b.bottom() + 1,
                                                   a.right() - b.x, a.bottom() - b.y);
}

Box computeMoveBounds(const std::vector<Raster>& framesOfA, const std::vector<Raster>& framesOfB) {
    const auto refuseOver = [](double amount, std::int64_t limit, const char* what) {
        if (amount > static_cast<double>(limit))
            throw InputError(
                {}, {},
                QString(
                    "this miss map is past the limit of %1 %2; use smaller sprites or fewer frames")
                    .arg(grouped(limit), what));
    };
    Box moves;
    double tests = 0;
    double pixelPairs = 0;
    for (const Raster& a : framesOfA)
        for (const Raster& b : framesOfB) {
            const Box met = findMeetingMoves(a.reach(), b.reach());
            moves = enclosing(moves, met);
            tests += static_cast<double>(met.area());
            pixelPairs += static_cast<double>(a.box().area()) * static_cast<double>(b.box().area());
            refuseOver(static_cast<double>(moves.area()), limits::missMapMoves, "positions");
            refuseOver(tests, limits::missMapTests, "positions over all frames");
            refuseOver(pixelPairs, limits::missMapPixelPairs,
                       "for the pixels of one sprite times those of the other");
        }
    if (moves.empty())
        throw InputError({}, {},
                         "a miss map needs two sprites at least a pixel large; add art to both");
    return moves;
}

Vec2 positionAfterMove(const Sprite& sprite, const Settings& settings, Point move) {
    const auto corner = [&](const Sprite& placed) {
        return Raster(placed, settings, nullptr).box().topLeft();
    };
    Sprite moved = sprite;
    moved.pose.position = sprite.pose.position + toVec(move);
    moved.pose.position = moved.pose.position + toVec(corner(sprite) + move - corner(moved));
    // An engine that rounds half to even may still be a pixel off, so correct by less than a pixel.
    return moved.pose.position + toVec(corner(sprite) + move - corner(moved)) * 0.75;
}

} // namespace hitscope
