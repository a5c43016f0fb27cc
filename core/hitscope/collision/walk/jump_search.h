#pragma once

#include <hitscope/collision/walk/flight.h>

namespace hitscope {

/// Everywhere that running and jumping take a body, and how it gets there.
struct JumpReach {
    /// Positions of a row, and the stage that first reached them.
    struct Arrival {
        Run run{};
        int stage = 0;
    };

    Bitmap reached{};
    /// The reached positions with something right under the body.
    Bitmap stood{};
    std::vector<MoveStage> stages{};
    std::vector<std::vector<Arrival>> arrivalsByRow{};
    /// How many runs of positions were moved: a measure of the cost.
    std::int64_t work = 0;
};

/// The space is that of a side view.
JumpReach searchJumps(const WalkSpace& space, const Movement& movement,
                      const std::vector<Point>& starts, const Progress& progress);

} // namespace hitscope
