#pragma once

#include <hitscope/studies/study.h>
#include <hitscope/studies/visibility/visibility_field.h>

namespace hitscope {

/// The result of the visibility study for several eyes.
StudyResult makeCoverageResult(const PreparedScene& scene, SightCoverage found);

} // namespace hitscope
