#pragma once

#include <hitscope/base/limits.h>
#include <hitscope/sight/line.h>

namespace hitscope {

/// The largest step such that neither it nor a smaller one jumps a wall anywhere. Skipping a corner
/// or an isolated speck does not count as a jump.
struct SafeStep {
    /// 0 when even a step of 1 slips through.
    int step = limits::step;
    /// Two free pixels, `step` + 1 apart, that no short path connects. Nothing when no step within
    /// the limit leaks.
    std::optional<SightLine> witness{};
    /// The first wall pixel between them.
    Point at{};

    friend bool operator==(const SafeStep&, const SafeStep&) = default;
};

/// By the scene's corner rule. Throws InputError past the limit on the walls' extent.
SafeStep findSafeStep(const PreparedScene& scene, const Progress& progress = {});

} // namespace hitscope
