#include <hitscope/pixel/mask.h>

#include <bit>

namespace hitscope {

bool overlaps(const Mask& a, const Mask& b, Point offset) {
    return firstContact(a, b, offset).has_value();
}

std::int64_t overlapArea(const Mask& a, const Mask& b, Point offset) {
    const Box c = intersection(a.box(), b.box().moved(offset));
    std::int64_t area = 0;
    for (int y = c.y; y < c.bottom(); ++y)
        for (int x = c.x; x < c.right(); x += 64)
            area += std::popcount(a.word({x, y}) & b.word(Point{x, y} - offset));
    return area;
}

std::optional<Point> firstContact(const Mask& a, const Mask& b, Point offset) {
    const Box c = intersection(a.box(), b.box().moved(offset));
    for (int y = c.y; y < c.bottom(); ++y)
        for (int x = c.x; x < c.right(); x += 64)
            if (const std::uint64_t both = a.word({x, y}) & b.word(Point{x, y} - offset); both != 0)
                return Point{x + std::countr_zero(both), y};
    return std::nullopt;
}

Bitmap contactMap(const Mask& a, const Mask& b) {
    Bitmap map(a.width() + b.width() - 1, a.height() + b.height() - 1);
    const Bitmap bits = a.toBitmap();
    for (int y = 0; y < b.height(); ++y)
        for (int x = 0; x < b.width(); ++x)
            if (b.solid({x, y}))
                map.draw(bits, {b.width() - 1 - x, b.height() - 1 - y});
    return map;
}

} // namespace hitscope
