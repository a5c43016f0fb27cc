#include <hitscope/sight/sparse_bitmap.h>

namespace hitscope {

std::uint64_t SparseBitmap::word(Point start) const {
    const auto partIn = [&](Point tile) {
        const Bitmap* bits = find(tile);
        return bits == nullptr ? 0 : bits->word(start - tile);
    };
    const Point first = toTileOrigin(start);
    const Point last = toTileOrigin(start + Point{63, 0});
    return first == last ? partIn(first) : partIn(first) | partIn(last);
}

Bitmap SparseBitmap::cropped(const Box& area) const {
    Bitmap part(area.width, area.height);
    const Point first = toTileOrigin(area.topLeft());
    for (int y = first.y; y < area.bottom(); y += tileSide)
        for (int x = first.x; x < area.right(); x += tileSide)
            if (const Bitmap* bits = find({x, y}))
                part.draw(*bits, Point{x, y} - area.topLeft());
    return part;
}

Bitmap& SparseBitmap::tile(Point pixel) {
    if (const auto found = tiles_.find(toTileKey(pixel)); found != tiles_.end())
        return found->second;
    return tiles_.try_emplace(toTileKey(pixel), tileSide, tileSide).first->second;
}

std::vector<Point> SparseBitmap::tiles() const {
    std::vector<Point> corners;
    corners.reserve(tiles_.size());
    for (const auto& [key, bits] : tiles_)
        corners.push_back({static_cast<std::int32_t>(key), static_cast<std::int32_t>(key >> 32)});
    std::ranges::sort(corners, readsBefore);
    return corners;
}

} // namespace hitscope
