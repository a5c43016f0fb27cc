#include "engines_panel.h"
#include "gaps_panel.h"
#include "miss_map_panel.h"
#include "safe_step_panel.h"
#include "sweep_panel.h"
#include "visibility_panel.h"

namespace hitscope::gui {

StudyPanel* makeStudyPanel(Workspace& workspace, const Study& study) {
    if (study.command == "missmap")
        return new MissMapPanel(workspace, study);
    if (study.command == "visibility")
        return new VisibilityPanel(workspace, study);
    if (study.command == "gaps")
        return new GapsPanel(workspace, study);
    if (study.command == "safestep")
        return new SafeStepPanel(workspace, study);
    if (study.command == "engines")
        return new EnginesPanel(workspace, study);
    if (study.command == "sweep")
        return new SweepPanel(workspace, study);
    return new StudyPanel(workspace, study);
}

} // namespace hitscope::gui
