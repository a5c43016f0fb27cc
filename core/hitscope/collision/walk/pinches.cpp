// A smaller body's free positions show where a passage may be: where they lead away from the
// reached ones to free positions of the whole body. Each such place is then measured on the
// geometry.
#include <hitscope/collision/walk/pinches.h>

#include <hitscope/geometry/grid_paths.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/run_regions.h>
#include <hitscope/geometry/runs.h>
#include <hitscope/pixel/bit_algebra.h>

#include <unordered_set>

namespace hitscope {
namespace {

struct Entrance {
    Point at;
    std::int64_t positionsBehind;
};

Bitmap fillWithin(MoveGrid grid, const Bitmap& allowed, const std::vector<Point>& seeds) {
    intersectBitmap(grid.free, allowed);
    return floodFill(grid, seeds);
}

/// Breadth-first search. Returns the way from the goal back to `from`, or nothing.
template <typename CanMove>
std::vector<Point> findNearestGoal(Point from, const Bitmap& goals, const CanMove& canMove) {
    struct Visit {
        Point at;
        std::ptrdiff_t parent;
    };
    std::vector<Visit> visits{{from, -1}};
    const auto toKey = [&](Point at) { return std::int64_t{at.y} * goals.width() + at.x; };
    std::unordered_set<std::int64_t> seen{toKey(from)};
    for (std::ptrdiff_t index = 0; index < std::ssize(visits); ++index) {
        const Point at = visits[index].at;
        if (goals.get(at)) {
            std::vector<Point> way;
            for (std::ptrdiff_t back = index; back >= 0; back = visits[back].parent)
                extendPath(way, visits[back].at);
            return way;
        }
        for (const Direction direction : allDirections)
            if (const Point next = at + toStep(direction);
                canMove(at, direction) && seen.insert(toKey(next)).second)
                visits.push_back({next, index});
    }
    return {};
}

/// One for each stretch of `border`, in the regions of `beyond` that have free positions.
std::vector<Entrance> findEntrances(const Bitmap& border, const Bitmap& beyond,
                                    const Bitmap& free) {
    const RunRegions stretches(border, true, true);
    if (stretches.regions().empty())
        return {};
    const RunRegions regions(beyond, true, false);
    std::vector<std::int64_t> freeCounts(regions.regions().size());
    regions.forEachRun(beyond.box(), [&](const Box& run, int region) {
        forEachRunBetween(
            run.x, run.right(),
            [&](int x) {
                return free.word({x, run.y});
            },
            [&](int from, int to) { freeCounts[region] += to - from; });
    });
    std::vector<Entrance> entrances(stretches.regions().size(), {{}, 0});
    stretches.forEachRun(border.box(), [&](const Box& run, int stretch) {
        const std::int64_t behind = freeCounts[regions.at(run.centre())];
        if (behind > entrances[stretch].positionsBehind)
            entrances[stretch] = {run.centre(), behind};
    });
    std::erase_if(entrances, [](const Entrance& each) { return each.positionsBehind == 0; });
    std::ranges::stable_sort(entrances, std::greater(), &Entrance::positionsBehind);
    return entrances;
}

/// Whether the free positions near a way join its ends.
bool isOpenOnWholePixels(const Bitmap& free, const std::vector<Point>& way, int margin) {
    Box box;
    for (const Point corner : way)
        box = enclosing(box, Box::spanning(corner, corner).grown(margin));
    return floodFill({cropped(free, box)}, {way.front() - box.topLeft()})
        .get(way.back() - box.topLeft());
}

bool isConvex(const WalkBody& body) {
    return body.parts().size() == 1 && body.parts().front().placed.shape.cores().size() <= 1;
}

} // namespace

std::vector<WalkPinch> findPinches(const WalkLevel& level, const WalkSpace& space,
                                   const ReachedSpace& reach, double slack,
                                   const Progress& progress) {
    // A passage may lead straight off the map.
    Bitmap free = space.grid.free;
    free.draw(space.offMap, {});
    const double shrink = slack + wholePixelMargin;
    MoveGrid smaller = buildWalkSpace(level, space.area, {.shrink = shrink}, progress).grid;
    smaller.free.draw(free, {});

    // The smaller body gets this much nearer to every wall, which is no passage.
    const int fringe = qCeil(shrink) + 1;
    const Bitmap around = grown(reach.reached, fringe);
    const Bitmap near = fillWithin(smaller, around, reach.starts);
    Bitmap beyond = smaller.free;
    subtractBitmap(beyond, near);
    Bitmap border = grown(near, 1);
    intersectBitmap(border, beyond);
    if (reach.connected != reach.reached || space.grid.stops != MoveGrid().stops) {
        // Nor is open space that gravity or a one-way shape keeps the body from.
        Bitmap open = fillWithin({free}, grown(around, 1), reach.starts);
        subtractBitmap(open, reach.reached);
        subtractBitmap(border, grown(open, fringe + 1));
    }

    const auto movesOn = [&](Point at, Direction direction) {
        return beyond.get(at + toStep(direction)) && smaller.canMove(at, direction);
    };
    const auto movesBack = [&](Point at, Direction direction) {
        return near.get(at + toStep(direction));
    };
    std::vector<WalkPinch> pinches;
    for (const Entrance& entrance : findEntrances(border, beyond, free)) {
        progress.check();
        std::vector<Point> way = findNearestGoal(entrance.at, reach.reached, movesBack);
        const std::vector<Point> onward = findNearestGoal(entrance.at, free, movesOn);
        if (way.empty() || onward.empty())
            continue;
        way.insert(way.end(), onward.rbegin(), onward.rend());
        std::vector<Vec2> centres;
        centres.reserve(way.size());
        for (const Point position : way)
            centres.push_back(space.toWorld(position) + level.body().size() * 0.5);
        std::optional<Passage> passage = measurePassage(level, centres, 2 * slack + 1);
        if (!passage)
            continue;
        // The hull of a concave body overstates it, and the search has shown that it nearly fits.
        const double most = isConvex(level.body()) ? HUGE_VAL : 2 * slack;
        passage->shortBy = std::clamp(snapped(passage->shortBy, 100), 0.0, most);
        const bool isOpen = passage->shortBy == 0 && isOpenOnWholePixels(free, way, fringe + 1);
        const auto isSamePlace = [&](const WalkPinch& other) {
            return (other.passage.middle - passage->middle).length() < 1;
        };
        if (passage->shortBy <= 2 * slack && !isOpen && std::ranges::none_of(pinches, isSamePlace))
            pinches.push_back({*passage, way.front(), way.back()});
        if (pinches.size() == maxPinches)
            break;
    }
    return pinches;
}

} // namespace hitscope
