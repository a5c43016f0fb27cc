#pragma once

#include <hitscope/formats/godot/project_survey.h>
#include <hitscope/studies/audit/levels/level_finding.h>

namespace hitscope {

/// The faults that only a whole Godot project shows: in layers and masks, and bodies that no scene
/// gives a shape. Each is with the absolute path of the scene to fix.
std::vector<std::pair<QString, LevelFault>> findProjectFaults(const godot::ProjectSurvey& survey);

} // namespace hitscope
