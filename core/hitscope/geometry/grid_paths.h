#pragma once

#include <hitscope/geometry/move_grid.h>

namespace hitscope {

/// Short paths from some starts to every position that they reach, by Dijkstra's algorithm over the
/// runs of each row.
class GridPaths {
public:
    GridPaths(const MoveGrid& grid, const std::vector<Point>& starts);

    /// The corners of a path of horizontal and vertical moves from a start. Empty when there is
    /// none.
    std::vector<Point> findPath(Point goal) const;

private:
    struct Node {
        int y = 0;
        Run run{};
        /// The positions at which it can be entered from its parent's row.
        Run entry{};
        int parent = -1;
    };
    class Search;

    std::vector<Node> nodes_;
    std::vector<std::vector<int>> nodesByRow_;
};

/// Adds a point to a path, in place of the last one if that lies on the straight way to it.
void extendPath(std::vector<Point>& path, Point point);

} // namespace hitscope
