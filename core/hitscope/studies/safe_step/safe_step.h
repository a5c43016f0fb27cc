#pragma once

#include <hitscope/base/limits.h>
#include <hitscope/sight/line.h>

namespace hitscope {

/// The largest step that jumps no wall anywhere, and nor does any smaller one. To graze a corner or
/// a speck is no jump.
struct SafeStep {
    /// 0 when even a step of 1 slips through.
    int step = limits::step;
    /// Two free pixels, `step` + 1 apart, that no short walk joins. Nothing when no step within the
    /// limit leaks.
    std::optional<SightLine> witness{};
    /// The first wall pixel between them.
    Point at{};

    friend bool operator==(const SafeStep&, const SafeStep&) = default;
};

/// By the scene's corner rule. Throws InputError past the limit on the walls' extent.
SafeStep safeStepOf(const PreparedScene& scene, const Progress& progress = {});

} // namespace hitscope
