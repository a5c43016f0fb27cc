#include <hitscope/studies/cover/cover_study.h>
#include <hitscope/studies/engines/engines_study.h>
#include <hitscope/studies/gaps/gaps_study.h>
#include <hitscope/studies/offset_map/offset_map_study.h>
#include <hitscope/studies/safe_step/safe_step_study.h>
#include <hitscope/studies/sweep/sweep_study.h>
#include <hitscope/studies/visibility/visibility_study.h>
#include <hitscope/studies/walk/walk_study.h>

namespace hitscope {

const std::vector<Study>& allStudies() {
    static const std::vector<Study> all{
        offsetMapStudy(), visibilityStudy(), gapsStudy(), safeStepStudy(),
        enginesStudy(),   sweepStudy(),      walkStudy(), coverStudy(),
    };
    return all;
}

const Study* findStudy(const QString& name) {
    for (const Study& study : allStudies())
        if (study.id.name() == name)
            return &study;
    return nullptr;
}

} // namespace hitscope
