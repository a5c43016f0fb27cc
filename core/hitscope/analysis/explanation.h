#pragma once

#include <hitscope/analysis/causes.h>
#include <hitscope/collision/separation.h>

namespace hitscope {

/// The answers for any two sprites, whether or not the scene makes them a pair. The earlier becomes
/// `a`.
PairFinding evaluatePair(const PreparedScene& scene, int one, int other,
                         const Progress& progress = {});
/// The answers for any two ends, whether or not the scene has a line between them.
LineFinding evaluateLine(const PreparedScene& scene, ObjectRef from, ObjectRef to);

/// All that can be said of one verdict beyond the verdict itself. It is too slow to make for every
/// finding.
struct Explanation {
    ThresholdLimits limits{};
    std::vector<Cause> causes{};
    std::optional<Clearance> clearance{};
    std::optional<Separation> parting{};
    /// Of both sprites, or of the obstacle that the line meets.
    AlphaHistogram histogram{};
    /// All of the above in sentences, the causes first.
    QStringList notes{};
    /// The verdict is for `canvas`, and `canvas-smooth` gives another.
    bool smoothingDecides = false;
};

Explanation explain(const PreparedScene& scene, const PairFinding& pair,
                    const Progress& progress = {});
Explanation explain(const PreparedScene& scene, const LineFinding& line,
                    const Progress& progress = {});

} // namespace hitscope
