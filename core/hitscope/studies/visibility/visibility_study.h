#pragma once

#include <hitscope/studies/safe_step/safe_step.h>
#include <hitscope/studies/study.h>
#include <hitscope/studies/visibility/visibility_field.h>

namespace hitscope {

struct VisibilityDetails {
    PreparedScene scene{};
    VisibilityStudy study{};
    /// One eye cannot tell which step is safe, so the advice is the whole map's.
    std::optional<SafeStep> safe{};

    std::optional<int> advisedStep() const {
        return safe && safe->witness && safe->step > 0 ? std::optional(safe->step) : std::nullopt;
    }
};

/// The details of its result are VisibilityDetails for one eye. It has none for several.
constexpr StudyId visibilityStudyId{"visibility"};
Study visibilityStudy();

/// Its subjects, or with none every piece, each with its own view where the options do not say
/// otherwise.
std::vector<std::pair<ObjectRef, ViewCone>> listRequestedEyes(const StudyRequest& request);
Box readVisibilityArea(const StudyRequest& request);
/// The line to the study's example of a leak, which it must have.
SightLine exampleLine(const VisibilityStudy& study);

} // namespace hitscope
