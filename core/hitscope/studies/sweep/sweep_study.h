#pragma once

#include <hitscope/studies/study.h>
#include <hitscope/studies/sweep/sweep_findings.h>

namespace hitscope {

/// The details of its result are a Sweep.
constexpr StudyId sweepStudyId{"sweep"};
Study sweepStudy();

bool hasMovingSprite(const Scene& scene);

} // namespace hitscope
