#pragma once

#include <hitscope/studies/replay/stage.h>

namespace hitscope {

/// An event that begins, or with `ends`, the run of that kind and pair that was last true on the
/// tick before.
struct Change {
    ReplayEvent event{};
    bool ends = false;
};

struct Stretch {
    std::vector<Change> changes{};
    GameFit fit{};
};

/// What changes on the ticks `trace.ticks[first]` up to but without `[end]`, and on the ticks
/// without rows before each of them. Stretches do not depend on each other, so threads can share a
/// trace out.
Stretch judgeTicks(const Cast& cast, const Stage& stage, const ReplayOptions& options, int first,
                   int end, const Progress& progress);

} // namespace hitscope
