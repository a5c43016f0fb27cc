#pragma once

#include <hitscope/studies/engines/engine_comparison.h>
#include <hitscope/studies/study.h>

namespace hitscope {

/// The details of its result are an EngineComparison.
constexpr StudyId enginesStudyId{"engines"};
Study enginesStudy();

/// "hit, 12 px", "missed, 1 px", "clear", or "apart" when the boxes do not meet.
QString answerPhrase(const EngineAnswer& answer);

} // namespace hitscope
