#include <hitscope/geometry/grid_paths.h>

#include <hitscope/geometry/runs.h>

#include <queue>

namespace hitscope {

class GridPaths::Search {
public:
    Search(GridPaths& paths, const MoveGrid& grid)
        : paths_(paths), grid_(grid), visited_(grid.free.width(), grid.free.height()) {}

    void run(const std::vector<Point>& starts) {
        for (const Point start : starts)
            if (grid_.free.get(start))
                enter(start.y, {start.x, start.x + 1}, {0, -1, start.x});
        while (!queue_.empty()) {
            const Arrival arrival = queue_.top();
            queue_.pop();
            const Node node = paths_.nodes_[arrival.node];
            for (const Direction direction : {Direction::Up, Direction::Down}) {
                const int y = node.y + toStep(direction).y;
                const auto readWord = [&](int x) {
                    return grid_.findVerticalMoves({x, node.y}, direction) & ~visited_.word({x, y});
                };
                forEachRunBetween(node.run.from, node.run.to, readWord, [&](int from, int to) {
                    enter(y, {from, to}, arrival);
                });
            }
        }
    }

private:
    struct Arrival {
        std::int64_t cost;
        int node;
        int x;

        friend auto operator<=>(const Arrival&, const Arrival&) = default;
    };

    /// The part of `run` that no one-way move separates from x.
    Run findTwoWayPart(int y, Run run, int x) const {
        if (const Bitmap& right = grid_.stopsToward(Direction::Right); right.width() > 0)
            run.from = findLastInRow(right, y, run.from, x, true) + 1;
        if (const Bitmap& left = grid_.stopsToward(Direction::Left); left.width() > 0)
            run.to = findInRow(left, y, x + 1, run.to, true);
        return run;
    }

    void enter(int y, Run opening, const Arrival& from) {
        int first = findInRow(visited_, y, opening.from, opening.to, false);
        while (first < opening.to) {
            const Run open{first, findInRow(visited_, y, first, opening.to, true)};
            const int x = open.nearestTo(from.x);
            Run run = grid_.growRun(y, {x, x + 1}, visited_.width());
            run.from = findLastInRow(visited_, y, run.from, x, true) + 1;
            run.to = findInRow(visited_, y, x, run.to, true);
            visited_.fill({run.from, y, run.to - run.from, 1});

            const Run entry{std::max(open.from, run.from), std::min(open.to, run.to)};
            const auto node = static_cast<int>(paths_.nodes_.size());
            paths_.nodes_.push_back({y, run, findTwoWayPart(y, entry, x), from.node});
            paths_.nodesByRow_[y].push_back(node);
            queue_.push({from.cost + std::abs(x - from.x) + 1, node, x});
            first = findInRow(visited_, y, first, opening.to, false);
        }
    }

    GridPaths& paths_;
    const MoveGrid& grid_;
    Bitmap visited_;
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> queue_;
};

GridPaths::GridPaths(const MoveGrid& grid, const std::vector<Point>& starts)
    : nodesByRow_(grid.free.height()) {
    Search(*this, grid).run(starts);
}

std::vector<Point> GridPaths::findPath(Point goal) const {
    if (goal.y < 0 || goal.y >= std::ssize(nodesByRow_))
        return {};
    const std::vector<int>& row = nodesByRow_[goal.y];
    const auto last =
        std::ranges::find_if(row, [&](int node) { return nodes_[node].run.contains(goal.x); });
    if (last == row.end())
        return {};
    std::vector<const Node*> chain;
    for (int node = *last; node >= 0; node = nodes_[node].parent)
        chain.push_back(&nodes_[node]);
    std::ranges::reverse(chain);

    int x = chain.front()->entry.from;
    std::vector<Point> path{{x, chain.front()->y}};
    for (std::size_t index = 1; index < chain.size(); ++index) {
        if (!chain[index]->entry.contains(x)) {
            // Turn to a column that goes on for as many rows as possible.
            Run shared = chain[index]->entry;
            int wanted = goal.x;
            for (std::size_t next = index + 1; next < chain.size(); ++next) {
                const Run entry = chain[next]->entry;
                if (entry.from >= shared.to || entry.to <= shared.from) {
                    wanted = entry.from;
                    break;
                }
                shared = {std::max(shared.from, entry.from), std::min(shared.to, entry.to)};
            }
            x = shared.nearestTo(wanted);
            extendPath(path, {x, chain[index - 1]->y});
        }
        extendPath(path, {x, chain[index]->y});
    }
    extendPath(path, goal);
    return path;
}

void extendPath(std::vector<Point>& path, Point point) {
    if (!path.empty() && path.back() == point)
        return;
    if (path.size() >= 2) {
        const Point before = path.back() - path[path.size() - 2];
        const Point after = point - path.back();
        const bool isInLine = before.x * after.y == before.y * after.x;
        if (isInLine && before.x * after.x + before.y * after.y > 0)
            path.pop_back();
    }
    path.push_back(point);
}

} // namespace hitscope
