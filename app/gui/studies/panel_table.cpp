#include "cover_panel.h"
#include "engines_panel.h"
#include "gaps_panel.h"
#include "miss_map_panel.h"
#include "sweep_panel.h"
#include "visibility_panel.h"
#include "walk_panel.h"

namespace hitscope::gui {
namespace {

template <typename Panel>
StudyPanel* makePanel(Workspace& workspace, const Study& study) {
    return new Panel(workspace, study);
}

struct CustomPanel {
    StudyId study;
    StudyPanel* (*make)(Workspace&, const Study&);
};

/// Only for the studies that need more than the plain panel.
constexpr std::array customPanels{
    CustomPanel{offsetMapStudyId, makePanel<MissMapPanel>},
    CustomPanel{visibilityStudyId, makePanel<VisibilityPanel>},
    CustomPanel{gapsStudyId, makePanel<GapsPanel>},
    CustomPanel{enginesStudyId, makePanel<EnginesPanel>},
    CustomPanel{sweepStudyId, makePanel<SweepPanel>},
    CustomPanel{walkStudyId, makePanel<WalkPanel>},
    CustomPanel{coverStudyId, makePanel<CoverPanel>},
};

} // namespace

StudyPanel* makeStudyPanel(Workspace& workspace, const Study& study) {
    const auto custom = std::ranges::find(customPanels, study.id, &CustomPanel::study);
    if (custom != customPanels.end())
        return custom->make(workspace, study);
    return new StudyPanel(workspace, study);
}

} // namespace hitscope::gui
