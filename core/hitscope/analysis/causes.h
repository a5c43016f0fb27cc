#pragma once

#include <hitscope/report/findings.h>

namespace hitscope {

/// The highest scene thresholds at which each test still finds something; 0 when it never does.
/// A sprite with a threshold of its own does not follow the scene's, and counts as 0 or 255.
struct ThresholdLimits {
    int exact = 0;
    int sampled = 0;
    /// The same for the game's test, when it does not sample.
    std::optional<int> unsampled{};
    /// `Detected` or `Filtered`, which hold whatever the pixels do.
    std::optional<Verdict> fixedVerdict{};

    Verdict verdictAt(int threshold) const {
        return fixedVerdict.value_or(
            classifyVerdict(threshold <= unsampled.value_or(sampled), threshold <= exact));
    }

    friend bool operator==(const ThresholdLimits&, const ThresholdLimits&) = default;
};

ThresholdLimits computeThresholdLimits(const PreparedScene& scene, const PairFinding& pair,
                                       const Progress& progress = {});
ThresholdLimits computeThresholdLimits(const PreparedScene& scene, const LineFinding& line,
                                       const Progress& progress = {});
/// Where the verdict would change, going up and down from `threshold`.
QString thresholdSentence(const ThresholdLimits& limits, int threshold, Question question);

/// How many of the pixels in `area` have each alpha.
using AlphaHistogram = std::array<std::int64_t, 256>;
void addToHistogram(AlphaHistogram& histogram, const Raster& raster, const Box& area,
                    const Progress& progress = {});

enum class CauseKind {
    SharedFactor,
    FaintGlow,
    OpaqueImage,
    ThinWall,
    DirectionsDisagree,
    CornerSlip,
    StrayPixel,
    Haze,
    ThinPart
};

/// One of the usual reasons for a surprising verdict.
struct Cause {
    CauseKind kind{};
    QString sentence{};
};

/// `limits` are those of the same pair.
std::vector<Cause> findCauses(const PreparedScene& scene, const PairFinding& pair,
                              const ThresholdLimits& limits);
std::vector<Cause> findCauses(const PreparedScene& scene, const LineFinding& line);
/// The warning that only some of C's columns are ever read; empty when all are.
QString sharedFactorSentence(const Box& c, int stride);

} // namespace hitscope
