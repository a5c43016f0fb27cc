#pragma once

#include <hitscope/sight/line.h>

namespace hitscope {

/// Steps 1 to this are always charted.
constexpr int chartedSteps = 32;

namespace limits {
/// Of the box round the eye and the area, which is first cut to the range.
constexpr std::int64_t visibilityPixels = 1 << 28;
constexpr int visibilitySide = 1 << 20;
} // namespace limits

/// How far and which way an eye looks, measured between pixel centres with the edges included.
struct ViewCone {
    std::optional<double> range{};
    /// Degrees clockwise from the right.
    double facing = 0;
    /// The whole opening in degrees, above 0.
    double angle = 360;

    friend bool operator==(const ViewCone&, const ViewCone&) = default;
};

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

    /// The largest charted step with no leak. A smaller step may still leak; none up to `safeUpTo` does.
    std::optional<int> largestSafeStep() const;
    std::optional<int> safeUpTo() const;
};

enum class LeakChart { Without, With };

// Both take the scene's corner rule and throw InputError past a limit. The eye may lie outside the area.

/// The exact field alone, for drawing during a drag.
VisibleField visibleField(const PreparedScene& scene, ObjectRef eye, const Box& area, const ViewCone& cone = {},
                          const Progress& progress = {});
/// The field and its leak, which costs about as much again for each step.
VisibilityStudy studyVisibility(const PreparedScene& scene, ObjectRef eye, const Box& area, const ViewCone& cone = {},
                                LeakChart chart = LeakChart::With, const Progress& progress = {});

} // namespace hitscope
