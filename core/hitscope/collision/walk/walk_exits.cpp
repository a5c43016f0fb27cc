#include <hitscope/collision/walk/walk_exits.h>

#include <utility>

namespace hitscope {
namespace {

using Opening = std::vector<MapExit>;

/// The middle of a long opening says nothing, so there it is the one nearest to the start.
MapExit chooseExit(const Opening& opening, Point start) {
    constexpr std::size_t longOpening = 256;
    const Point wanted = opening.size() > longOpening ? start : opening[opening.size() / 2].from;
    return std::ranges::min(
        opening, {}, [&](const MapExit& each) { return toVec(each.from - wanted).length(); });
}

/// Nothing when a solid is in the way.
std::optional<Point> moveOffMap(const WalkSpace& space, const MapExit& exit) {
    Point at = exit.from;
    while (space.grid.canMove(at, exit.direction))
        at = at + toStep(exit.direction);
    at = at + toStep(exit.direction);
    return space.offMap.get(at) ? std::optional(at) : std::nullopt;
}

/// The stretches of reached positions on an edge of `box`, from which the body can go on outward.
void addOpeningsOnEdge(const WalkSpace& space, const Bitmap& reached, const Box& edge,
                       Direction outward, std::vector<Opening>& openings) {
    bool continues = false;
    for (int y = edge.y; y < edge.bottom(); ++y)
        for (int x = edge.x; x < edge.right(); ++x) {
            const Point next = Point{x, y} + toStep(outward);
            const bool isOpen = reached.get({x, y}) &&
                                !space.grid.stopsToward(outward).get({x, y}) &&
                                (space.grid.free.get(next) || space.offMap.get(next));
            if (isOpen && !continues)
                openings.emplace_back();
            if (isOpen)
                openings.back().push_back({{x, y}, outward});
            continues = isOpen;
        }
}

/// Empty unless the solids enclose the start, and the map is larger than they are.
std::vector<Opening> findOpeningsInWalls(const WalkSpace& space, const Bitmap& reached,
                                         const Box& walls, Point start) {
    std::vector<Opening> openings;
    if (walls == reached.box().grown(-1) || !walls.contains(start))
        return openings;
    addOpeningsOnEdge(space, reached, {walls.x, walls.y, walls.width, 1}, Direction::Up, openings);
    addOpeningsOnEdge(space, reached, {walls.right() - 1, walls.y, 1, walls.height},
                      Direction::Right, openings);
    addOpeningsOnEdge(space, reached, {walls.x, walls.bottom() - 1, walls.width, 1},
                      Direction::Down, openings);
    addOpeningsOnEdge(space, reached, {walls.x, walls.y, 1, walls.height}, Direction::Left,
                      openings);
    std::size_t open = 0;
    for (const Opening& opening : openings)
        open += opening.size();
    const bool isMostlyWall = std::cmp_less(2 * open, walls.width + walls.height);
    return isMostlyWall ? openings : std::vector<Opening>();
}

} // namespace

std::vector<WalkExit> findExits(const WalkLevel& level, const WalkSpace& space,
                                const Bitmap& reached, const std::vector<Point>& starts,
                                bool isSideView) {
    std::vector<WalkExit> exits;
    const auto isFall = [&](const MapExit& exit) {
        return isSideView && exit.direction == Direction::Down;
    };
    for (Opening opening : space.openings) {
        std::erase_if(opening, [&](const MapExit& exit) { return !reached.get(exit.from); });
        if (opening.empty())
            continue;
        const MapExit exit = chooseExit(opening, starts.front());
        exits.push_back({exit.from, exit.from + toStep(exit.direction), isFall(exit)});
    }
    if (exits.empty() || level.solidBounds().empty())
        return exits;

    const Box walls = intersection(
        level.body().findPositionsNear(level.solidBounds()).moved(-space.area.topLeft()),
        reached.box().grown(-1));
    std::vector<Opening> openings;
    if (!isSideView)
        openings = findOpeningsInWalls(space, reached, walls, starts.front());
    else if (!walls.empty())
        addOpeningsOnEdge(space, reached, {0, walls.bottom() - 1, reached.width(), 1},
                          Direction::Down, openings);
    std::vector<WalkExit> inWalls;
    for (const Opening& opening : openings) {
        const MapExit exit = chooseExit(opening, starts.front());
        if (const std::optional<Point> offMap = moveOffMap(space, exit))
            inWalls.push_back({exit.from, *offMap, isFall(exit)});
    }
    if (inWalls.empty())
        return exits;
    std::erase_if(exits, [&](const WalkExit& exit) { return !isSideView || exit.isFall; });
    exits.insert(exits.end(), inWalls.begin(), inWalls.end());
    return exits;
}

} // namespace hitscope
