#pragma once

#include <hitscope/collision/walk/walk.h>

namespace hitscope {

/// What a faster jump would do for a target that the body does not reach.
struct NeededJump {
    /// A speed in px/s that was tried and reaches it. Unset when none up to `fastest` did.
    std::optional<double> speed{};
    double fastest = 0;
};

/// One for each target; unset for those that are reached, undecided or walled in. The speeds are
/// the lowest whole ones, or on a large level as near to that as a limited number of searches gets.
std::vector<std::optional<NeededJump>>
findNeededJumps(const Walk& walk, const std::vector<WalkTarget>& targets, const Progress& progress);

} // namespace hitscope
