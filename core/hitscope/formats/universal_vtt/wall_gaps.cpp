#include <hitscope/formats/universal_vtt/wall_gaps.h>

#include <hitscope/raster/box_index.h>
#include <hitscope/scene/limits.h>
#include <hitscope/scene/shape.h>

namespace hitscope {
namespace {

struct WallSegment {
    Vec2 from;
    Vec2 to;
    int path = 0;
    /// How far along its path each end lies.
    double start = 0;
    double end = 0;
};

bool segmentsCross(const WallSegment& a, const WallSegment& b) {
    const auto side = [](const WallSegment& line, Vec2 p) {
        return (line.to.x - line.from.x) * (p.y - line.from.y) - (line.to.y - line.from.y) * (p.x - line.from.x);
    };
    return side(a, b.from) * side(a, b.to) < 0 && side(b, a.from) * side(b, a.to) < 0;
}

Box pixelsRound(Vec2 a, Vec2 b) {
    const auto pixel = [](Vec2 p) {
        return pixelAt({std::clamp<double>(p.x, -limits::coordinate, limits::coordinate),
                        std::clamp<double>(p.y, -limits::coordinate, limits::coordinate)});
    };
    return Box::spanning(pixel(a), pixel(b));
}

} // namespace

WallGaps narrowGaps(const std::vector<std::vector<Vec2>>& paths, double widest) {
    // Files round their numbers, so ends that were drawn together can lie this far apart.
    constexpr double touching = 0.01;
    std::vector<WallSegment> segments;
    std::vector<BoxIndex::Item> boxes;
    for (int path = 0; path < std::ssize(paths); ++path)
        for (std::size_t index = 1; index < paths[path].size(); ++index) {
            const Vec2 from = paths[path][index - 1];
            const Vec2 to = paths[path][index];
            const double start = index == 1 ? 0 : segments.back().end;
            boxes.push_back({pixelsRound(from, to), static_cast<int>(segments.size())});
            segments.push_back({from, to, path, start, start + (to - from).length()});
        }
    const BoxIndex index(std::move(boxes));

    WallGaps gaps;
    std::int64_t comparisonsLeft = 20'000'000;
    const auto examine = [&](const WallSegment& own, Vec2 point, double along) {
        double nearest = widest;
        const Box around = pixelsRound(point, point).grown(static_cast<int>(widest) + 1);
        index.forEachMeeting(around, [&](const BoxIndex::Item& item) {
            --comparisonsLeft;
            const WallSegment& other = segments[item.id];
            const auto distanceFrom = [&](Vec2 p) { return distanceToSegment(p, other.from, other.to); };
            const bool isOwnBend =
                other.path == own.path && std::max(other.start - along, along - other.end) <= 3 * widest;
            if (isOwnBend || distanceFrom(point) >= widest)
                return;
            const bool isJoined =
                std::min(distanceFrom(own.from), distanceFrom(own.to)) <= touching || segmentsCross(own, other);
            nearest = std::min(nearest, isJoined ? 0 : distanceFrom(point));
        });
        // A gap between two ends is found from both.
        const auto isKnown = [&](const WallGap& gap) { return (gap.at - point).length() <= 2 * widest; };
        if (nearest > touching && nearest < widest) {
            comparisonsLeft -= std::ssize(gaps.found);
            if (std::ranges::none_of(gaps.found, isKnown))
                gaps.found.push_back({point, nearest});
        }
    };
    for (const WallSegment& segment : segments) {
        if (comparisonsLeft < 0) {
            gaps.complete = false;
            break;
        }
        if (segment.start == 0)
            examine(segment, segment.from, 0);
        examine(segment, segment.to, segment.end);
    }
    return gaps;
}

} // namespace hitscope
