#include <hitscope/pixel/sight.h>

#include <cstdlib>

namespace hitscope {

std::optional<Point> SightMap::firstSolid(Point from, Point to, Corners corners) const {
    const std::int64_t dx = std::abs(to.x - from.x), dy = std::abs(to.y - from.y);
    const Point stepX{to.x < from.x ? -1 : 1, 0}, stepY{0, to.y < from.y ? -1 : 1};
    std::int64_t lead = dy - dx;
    for (Point at = from;;) {
        if (bits_.get(at))
            return at;
        if (at == to)
            return std::nullopt;
        if (lead == 0 && corners == Corners::Closed)
            for (const Point beside : {at + stepX, at + stepY})
                if (bits_.get(beside))
                    return beside;
        const bool alongX = lead <= 0, alongY = lead >= 0;
        at = at + (alongX ? stepX : Point{}) + (alongY ? stepY : Point{});
        lead += (alongX ? 2 * dy : 0) - (alongY ? 2 * dx : 0);
    }
}

Bitmap visibility(const Bitmap& obstacles, Point eye, Corners corners) {
    const SightMap map(obstacles);
    Bitmap seen(obstacles.width(), obstacles.height());
    for (int y = 0; y < seen.height(); ++y)
        for (int x = 0; x < seen.width(); ++x)
            seen.set({x, y}, !map.firstSolid(eye, {x, y}, corners));
    return seen;
}

} // namespace hitscope
