#pragma once

#include <hitscope/collision/walk/jump_schedule.h>
#include <hitscope/collision/walk/walk_space.h>

namespace hitscope {

/// Sorted, and apart from each other.
using Runs = std::vector<Run>;

/// One stage of a way through a level that is seen from the side.
struct MoveStage {
    /// A `Drop` is a fall from a ledge or a ceiling, and a `Fall` one from the top of a jump.
    enum class Kind : std::uint8_t { Walk, Rise, Fall, Drop };

    Kind kind = Kind::Drop;
    /// How many are left.
    std::uint8_t airJumps = 0;
    /// The stage before it, or -1 at a start.
    int parent = -1;
    /// Where it begins.
    int y = 0;
    Run run{};
};

/// The rules of a rise or a fall, a row at a time, for all the positions that the body may have.
class FlightRules {
public:
    /// A body this near to a ledge lands on it. It makes up for rounding to whole pixels.
    static constexpr int landingReach = 2;
    /// A rising body slides round a corner or along a sloped ceiling by this much in a row.
    static constexpr int ceilingSlide = 3;

    /// The grid must outlive it.
    FlightRules(const MoveGrid& grid, const Movement& movement);

    const MoveGrid& grid() const { return grid_; }
    /// A rise has one more row than this, in which the body can only land. One-way platforms lift a
    /// body that is within a pixel of their top.
    int jumpHeight() const { return height_; }
    int findSideways(const MoveStage& stage, int y) const;

    void moveSideways(int y, Runs& runs, int distance) const;
    /// Each takes the positions in row `y` to the next row. `bumps` gets those that a ceiling
    /// stops.
    void moveUp(int y, Runs& runs, Runs& bumps) const;
    void moveDown(int y, Runs& runs) const;

private:
    void moveVertically(int y, Runs& runs, Direction direction) const;

    const MoveGrid& grid_;
    int height_;
    int beforeFall_;
    std::vector<int> rising_;
    std::vector<int> falling_;
};

} // namespace hitscope
