#pragma once

#include <hitscope/studies/replay/static_scene.h>

namespace hitscope {

/// The start of an event. With `ends`, the end of the open run of that kind and pair, whose last
/// tick is the one before `event.tick`.
struct EventChange {
    ReplayEvent event{};
    bool ends = false;
};

struct TickRangeResult {
    std::vector<EventChange> changes{};
    GameFit fit{};
};

/// Evaluates `trace.ticks[first]` up to but not including `[end]`, and the ticks without rows
/// before each of them. Ranges do not depend on each other, so they can run in parallel.
TickRangeResult evaluateTicks(const TraceBinding& binding, const StaticScene& staticScene,
                              const ReplayOptions& options, int first, int end,
                              const Progress& progress);

} // namespace hitscope
