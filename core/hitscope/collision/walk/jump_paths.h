#pragma once

#include <hitscope/collision/walk/jump_search.h>

#include <mutex>
#include <unordered_map>

namespace hitscope {

/// The arcs by which a search reached its positions. Any thread may use it.
class JumpPaths {
public:
    /// The space and the reach must outlive it.
    JumpPaths(const WalkSpace& space, const Movement& movement, const JumpReach& reach);

    /// From a start. Empty when the goal is not reached.
    std::vector<Point> findPath(Point goal) const;
    /// For each ledge or slope, the jump or the fall that first got there; of very many, the first.
    std::vector<std::vector<Point>> findArcs(std::size_t most, const Progress& progress) const;

private:
    /// The positions at which a flight may enter a row, and how far it can move there.
    struct Row {
        int y;
        Runs entered;
        int sideways;
    };

    /// The walk that a stage follows or is, or -1.
    int findLastWalk(int stage) const;
    std::vector<Row> replayFlight(int stage, int lastRow) const;
    std::vector<Point> traceFlight(int stage, Point goal) const;
    const std::vector<Point>& findArcTo(int walk) const;

    FlightRules rules_;
    const JumpReach& reach_;
    mutable std::mutex mutex_;
    mutable std::unordered_map<int, std::vector<Point>> arcs_;
};

} // namespace hitscope
