#pragma once

#include <hitscope/studies/safe_step/safe_step.h>
#include <hitscope/studies/study.h>

namespace hitscope {

/// The details of its result are a SafeStep.
constexpr StudyId safeStepStudyId{"safeStep"};
Study safeStepStudy();

/// "The safe step is 4: …"
QString safeStepSentence(const PreparedScene& scene, const SafeStep& safe);
/// The number, or "any" or "none".
QString safeStepText(const SafeStep& safe);

} // namespace hitscope
