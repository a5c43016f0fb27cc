#pragma once

#include <hitscope/sight/line.h>

namespace hitscope {

/// Steps 1 to this are always charted.
constexpr int chartedSteps = 32;

namespace limits {
/// Of the box round the eye and the area, which is first cut to the range.
constexpr std::int64_t visibilityPixels = 1 << 28;
constexpr int visibilitySide = 1 << 20;
/// The area times the number of eyes, in a study of several.
constexpr std::int64_t coveragePixels = std::int64_t{1} << 33;
} // namespace limits

/// All that an eye sees by the exact line.
struct VisibleField {
    /// A sprite does not block its own view.
    ObjectRef viewer{};
    Point eye{};
    ViewCone cone{};
    /// The area asked for, cut to the range. Every bitmap covers it.
    Box area{};
    Bitmap visible{};
    /// The eye is inside an obstacle, so it sees nothing.
    bool buried = false;
};

struct StepLeak {
    int step = 1;
    std::int64_t leaked = 0;

    friend bool operator==(const StepLeak&, const StepLeak&) = default;
};

struct VisibilityStudy {
    VisibleField field{};
    /// The scene's step, and the pixels that are not solid and to which its verdict is `missed`.
    int step = 1;
    Bitmap leaked{};
    /// A world pixel well inside the leak.
    std::optional<Point> example{};
    /// Steps 1 to 32, then the scene's if it is larger. Empty without `LeakChart::With`.
    std::vector<StepLeak> chart{};

    /// The largest charted step with no leak from this eye. A smaller step may still leak, but none
    /// up to `safeUpTo` does.
    std::optional<int> largestSafeStep() const;
    std::optional<int> safeUpTo() const;
};

/// What several eyes see of one area.
struct SightCoverage {
    Box area{};
    std::vector<VisibleField> fields{};
    /// For each eye, how many pixels no other sees.
    std::vector<std::int64_t> alone{};
    /// The free pixels of the area that none sees.
    Bitmap unseen{};
};

enum class LeakChart { Without, With };

// All take the scene's corner rule and throw InputError past a limit. The eye may lie outside the
// area.

/// The exact field alone, for drawing during a drag.
VisibleField computeVisibleField(const PreparedScene& scene, ObjectRef eye, const Box& area,
                                 const ViewCone& cone = {}, const Progress& progress = {});
/// The field and its leak, which costs about as much again for each step.
VisibilityStudy studyVisibility(const PreparedScene& scene, ObjectRef eye, const Box& area,
                                const ViewCone& cone = {}, LeakChart chart = LeakChart::With,
                                const Progress& progress = {});
SightCoverage studySightCoverage(const PreparedScene& scene,
                                 const std::vector<std::pair<ObjectRef, ViewCone>>& eyes,
                                 const Box& area, const Progress& progress = {});

} // namespace hitscope
