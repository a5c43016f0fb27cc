#pragma once

#include "section.h"

#include <cstdint>
#include <functional>
#include <optional>

namespace hitscope::bench {

/// Does the work once. It returns something that depends on every answer, so that none is optimised
/// away.
using Contender = std::function<std::int64_t()>;

/// The seconds that one call of each contender takes: its best round, in CPU time of the calling
/// thread. The contenders take turns, so a busy machine slows them alike.
std::vector<double> race(const Run& run, const std::vector<Contender>& contenders);

/// The same with a number of rounds of the caller's own, for slow work.
std::vector<double> race(int rounds, const std::vector<Contender>& contenders);

double geometricMean(const std::vector<double>& values);

/// Of this process since the last reset, where the system tells.
std::optional<double> peakMegabytes();
void resetPeakMemory();

} // namespace hitscope::bench
