#pragma once

#include <hitscope/sight/line.h>

namespace hitscope {

/// Which pixels of a target with a size an eye sees.
struct CoverField {
    /// Both bitmaps cover it.
    Box area{};
    Bitmap target{};
    Bitmap seen{};

    VisibleShare share() const {
        return {static_cast<int>(seen.count()), static_cast<int>(target.count())};
    }
};

/// The line has a target. The result is that of the exact line to each of its pixels.
CoverField computeCoverField(const PreparedScene& scene, const SightLine& line);
/// The same for only these pixels of the target's area.
CoverField computeCoverField(const PreparedScene& scene, const SightLine& line, Bitmap target);

} // namespace hitscope
