#include <hitscope/collision/walk/escape.h>

#include <QtMath>

namespace hitscope {
namespace {

/// The first position that is not free within `reach` steps, unless that is off the map.
std::optional<Point> findWall(const MoveGrid& grid, Point from, Point step, int reach) {
    for (Point at = from + step; reach > 0 && grid.free.box().grown(-1).contains(at); --reach) {
        if (!grid.free.get(at))
            return at;
        at = at + step;
    }
    return std::nullopt;
}

int sign(int value) {
    return std::clamp(value, -1, 1);
}

/// Nothing unless there is one near the edge.
std::optional<EscapeGap> findEscapeGap(const Walk& walk, const std::vector<Point>& path) {
    const WalkSpace& space = walk.space();
    const Vec2 size = walk.level().body().size();
    const int reach = 64 + 2 * qCeil(std::max(size.x, size.y));
    const Box middle = space.grid.free.box().grown(-2 * reach);
    // The narrowest place of the last stretch that has a wall on both sides.
    std::optional<std::pair<Point, Point>> walls;
    const auto width = [](const auto& pair) { return toVec(pair.second - pair.first).length(); };
    int stepsSinceGap = 0;
    for (auto to = path.rbegin(); to != path.rend() && to + 1 != path.rend(); ++to) {
        const Point back = *(to + 1) - *to;
        const Point step{sign(back.x), sign(back.y)};
        const Point across{std::abs(step.y), std::abs(step.x)};
        for (Point at = *to; at != *(to + 1) && stepsSinceGap < reach / 4; at = at + step) {
            const auto one = findWall(space.grid, at, -across, reach);
            const auto other = findWall(space.grid, at, across, reach);
            if (one && other && !middle.contains(at) &&
                (!walls || width(std::pair(*one, *other)) < width(*walls)))
                walls = {*one, *other};
            stepsSinceGap += walls ? 1 : 0;
        }
    }
    if (!walls)
        return std::nullopt;
    const auto one = walk.level().findSolidAt(space.toWorld(walls->first));
    const auto other = walk.level().findSolidAt(space.toWorld(walls->second));
    if (!one || !other)
        return std::nullopt;
    return EscapeGap{Box::spanning(walls->first, walls->second).centre(), {*one, *other}};
}

} // namespace

Vec2 findBodyCentre(const Walk& walk, Point position) {
    return walk.space().toWorld(position) + walk.level().body().size() * 0.5;
}

Vec2 clampToBox(Vec2 point, const Box& box) {
    return {std::clamp<double>(point.x, box.x, box.right()),
            std::clamp<double>(point.y, box.y, box.bottom())};
}

WalkEscape locateEscape(const Walk& walk, const WalkExit& exit) {
    WalkEscape escape{exit, findBodyCentre(walk, exit.from + exit.step())};
    if (exit.from == exit.to)
        return escape;
    if (walk.jumps() == nullptr)
        escape.gap = findEscapeGap(walk, walk.findPath(exit.from));
    else
        escape.sensor = walk.findSensorInFall(exit);
    if (escape.gap)
        escape.at = findBodyCentre(walk, escape.gap->position);
    const Vec2 onMap = clampToBox(escape.at, walk.level().map());
    const bool isOverMap = walk.jumps() != nullptr && escape.at.y < onMap.y;
    escape.at = {onMap.x, isOverMap ? escape.at.y : onMap.y};
    return escape;
}

} // namespace hitscope
