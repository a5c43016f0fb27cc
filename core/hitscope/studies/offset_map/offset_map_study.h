#pragma once

#include <hitscope/studies/offset_map/offset_map_details.h>
#include <hitscope/studies/study.h>

namespace hitscope {

/// The user knows it as the miss map. The details of its result are OffsetMapDetails.
constexpr StudyId offsetMapStudyId{"missMap"};
Study offsetMapStudy();

StudyResult makeOffsetMapResult(OffsetMapDetails shown);

} // namespace hitscope
