#include <hitscope/collision/walk/jump_paths.h>

#include <hitscope/geometry/grid_paths.h>
#include <hitscope/geometry/run_regions.h>

#include <ranges>

namespace hitscope {
namespace {

using StageKind = MoveStage::Kind;

/// The x within both `range` and one of the runs that is nearest to `wanted`.
std::optional<int> findNearestInRuns(const Runs& runs, Run range, int wanted) {
    std::optional<int> nearest;
    for (const Run run : runs) {
        const Run both{std::max(run.from, range.from), std::min(run.to, range.to)};
        if (both.from >= both.to)
            continue;
        const int x = both.nearestTo(wanted);
        if (!nearest || std::abs(x - wanted) < std::abs(*nearest - wanted))
            nearest = x;
    }
    return nearest;
}

/// Drops points where all positions in the box between their neighbours are free.
std::vector<Point> thinPath(const std::vector<Point>& points, const Bitmap& free) {
    const auto isFreeBetween = [&](Point one, Point other) {
        const Box box = Box::spanning(one, other);
        for (int y = box.y; y < box.bottom(); ++y)
            if (findInRow(free, y, box.x, box.right(), false) < box.right())
                return false;
        return true;
    };
    constexpr int longestChord = 10;
    std::vector<Point> thinned{points.front()};
    for (std::size_t from = 0; from + 1 < points.size();) {
        std::size_t to = from + 1;
        const auto isNear = [&](Point point) {
            return std::abs(point.x - points[from].x) + std::abs(point.y - points[from].y) <=
                   longestChord;
        };
        while (to + 1 < points.size() && isNear(points[to + 1]))
            ++to;
        while (to > from + 1 && !isFreeBetween(points[from], points[to]))
            --to;
        extendPath(thinned, points[to]);
        from = to;
    }
    return thinned;
}

} // namespace

JumpPaths::JumpPaths(const WalkSpace& space, const Movement& movement, const JumpReach& reach)
    : rules_(space.grid, movement), reach_(reach) {}

int JumpPaths::findLastWalk(int stage) const {
    while (stage >= 0 && reach_.stages[stage].kind != StageKind::Walk)
        stage = reach_.stages[stage].parent;
    return stage;
}

std::vector<JumpPaths::Row> JumpPaths::replayFlight(int stage, int lastRow) const {
    const MoveStage& flight = reach_.stages[stage];
    const bool followsFlight = findLastWalk(flight.parent) != flight.parent;
    std::vector<Row> rows =
        followsFlight ? replayFlight(flight.parent, flight.y) : std::vector<Row>();
    Runs runs{flight.run};
    Runs bumps;
    for (int y = flight.y;; y += flight.kind == StageKind::Rise ? -1 : 1) {
        rows.push_back({y, runs, rules_.findSideways(flight, y)});
        if (y == lastRow)
            return rows;
        rules_.moveSideways(y, runs, rows.back().sideways);
        if (flight.kind == StageKind::Rise)
            rules_.moveUp(y, runs, bumps);
        else
            rules_.moveDown(y, runs);
    }
}

// Works back from the goal, and keeps as near as it can to an even sideways speed.
std::vector<Point> JumpPaths::traceFlight(int stage, Point goal) const {
    const std::vector<Row> rows = replayFlight(stage, goal.y);
    const Bitmap& free = rules_.grid().free;
    const int takeOff = rows.front().entered.front().nearestTo(goal.x);
    double total = 0;
    for (const Row& row : rows)
        total += row.sideways;
    double before = total;
    int x = goal.x;
    std::vector<Point> points;
    for (const Row& row : std::views::reverse(rows)) {
        points.push_back({x, row.y});
        before -= row.sideways;
        const int wanted = takeOff + qRound((goal.x - takeOff) * before / std::max(total, 1.0));
        const auto findFreeRange = [&](int distance) {
            return Run{findLastInRow(free, row.y, std::max(x - distance, 0), x, false) + 1,
                       findInRow(free, row.y, x, std::min(x + distance + 1, free.width()), false)};
        };
        if (const auto even = findNearestInRuns(row.entered, findFreeRange(row.sideways), wanted))
            x = *even;
        else // It slid along a ceiling, or landed on the very edge.
            x = *findNearestInRuns(row.entered, findFreeRange(free.width()), x);
        points.push_back({x, row.y});
    }
    std::ranges::reverse(points);
    return thinPath(points, free);
}

const std::vector<Point>& JumpPaths::findArcTo(int walk) const {
    const std::scoped_lock lock(mutex_);
    std::vector<Point>& arc = arcs_[walk];
    if (arc.empty()) {
        // Land on the near side, and a little way in.
        constexpr int inset = 6;
        const MoveStage& landing = reach_.stages[walk];
        int first = landing.parent;
        while (findLastWalk(reach_.stages[first].parent) != reach_.stages[first].parent)
            first = reach_.stages[first].parent;
        const Run from = reach_.stages[first].run;
        const int margin = std::min(inset, (landing.run.to - landing.run.from - 1) / 2);
        const Run inner{landing.run.from + margin, landing.run.to - margin};
        arc = traceFlight(landing.parent, {inner.nearestTo((from.from + from.to) / 2), landing.y});
    }
    return arc;
}

std::vector<Point> JumpPaths::findPath(Point goal) const {
    if (!reach_.reached.get(goal))
        return {};
    const int last =
        std::ranges::find_if(reach_.arrivalsByRow[goal.y], [&](const JumpReach::Arrival& arrival) {
            return arrival.run.contains(goal.x);
        })->stage;
    std::vector<int> walks;
    for (int walk = findLastWalk(last); walk >= 0; walk = findLastWalk(reach_.stages[walk].parent))
        walks.push_back(walk);
    std::vector<Point> path;
    for (const int walk : std::views::reverse(walks))
        for (const Point point : findArcTo(walk))
            extendPath(path, point);
    if (reach_.stages[last].kind != StageKind::Walk)
        for (const Point point : traceFlight(last, goal))
            extendPath(path, point);
    extendPath(path, goal);
    return path;
}

std::vector<std::vector<Point>> JumpPaths::findArcs(std::size_t most,
                                                    const Progress& progress) const {
    const RunRegions surfaces(reach_.stood, true, true);
    std::vector<bool> hasArc(surfaces.regions().size());
    std::vector<std::vector<Point>> arcs;
    for (int index = 0; index < std::ssize(reach_.stages) && arcs.size() < most; ++index) {
        const MoveStage& stage = reach_.stages[index];
        if (stage.kind != StageKind::Walk)
            continue;
        const int surface = surfaces.at({stage.run.from, stage.y});
        if (hasArc[surface])
            continue;
        progress.check();
        hasArc[surface] = true;
        arcs.push_back(findArcTo(index));
    }
    return arcs;
}

} // namespace hitscope
