#pragma once

#include <hitscope/studies/study.h>
#include <hitscope/studies/walk/walk_overlay.h>

namespace hitscope {

struct WalkDetails {
    WalkResults results{};
    std::vector<WalkFinding> findings{};
    std::shared_ptr<const WalkOverlay> overlay{};
};

/// The details of its result are WalkDetails.
constexpr StudyId walkStudyId{"walk"};
Study walkStudy();

} // namespace hitscope
