#pragma once

#include <hitscope/analysis/finding.h>
#include <hitscope/collision/walk/escape.h>
#include <hitscope/studies/walk/needed_jumps.h>
#include <hitscope/studies/walk/snags.h>
#include <hitscope/studies/walk/walk_places.h>

namespace hitscope {

/// What shows a finding or a clicked place. Positions are in the world.
struct WalkView {
    /// Of the body, from a start.
    std::vector<Vec2> path{};
    /// Where to draw its outline.
    std::optional<Vec2> ghost{};
    /// The place at fault.
    std::optional<Vec2> mark{};
};

struct WalkFinding {
    Finding finding{};
    /// Its path is found on demand, from `pathGoal`.
    WalkView view{};
    std::optional<Point> pathGoal{};
};

struct WalkResults {
    std::shared_ptr<const Walk> walk{};
    std::shared_ptr<const ObstructionFinder> obstructions{};
    std::vector<WalkEscape> escapes{};
    std::vector<WalkTarget> targets{};
    /// One for each target, or none before they are searched for.
    std::vector<std::optional<NeededJump>> neededJumps{};
    std::vector<Snag> snags{};
};

constexpr const char* unmodelledMoves =
    "Not modelled: wall jumps, dashes, springs, ladders, coyote "
    "time, a top falling speed and moving platforms.";

WalkResults collectWalkResults(std::shared_ptr<const Walk> walk, const Progress& progress);
/// The worst first.
std::vector<WalkFinding> listWalkFindings(const WalkResults& results, const Progress& progress);
QStringList summariseWalk(const WalkResults& results);
/// A sentence; empty when there is a fall or an escape, whichever is asked, or certainly none.
QString describeUndecidedExit(const Walk& walk, bool isFall);

/// The body's positions in the world, on its way to a reached one.
std::vector<Vec2> findWorldPath(const Walk& walk, Point goal);
WalkView completeView(const Walk& walk, const WalkFinding& finding);
/// The way to a target that is reached, and a sentence that says so.
std::pair<WalkView, QString> explainWayTo(const Walk& walk, const WalkTarget& target);
/// The way to a point of the world or what blocks it, and a sentence that says which.
std::pair<WalkView, QString> explainWayTo(const WalkResults& results, Vec2 point);

} // namespace hitscope
