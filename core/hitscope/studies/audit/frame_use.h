#pragma once

#include <hitscope/formats/godot/project_survey.h>
#include <hitscope/studies/audit/frame_audit.h>

/// Lowers the faults that the game's use of a frame explains. `frames` has one for each of the
/// art's.
namespace hitscope {

/// The game shows the frames of the art's animations, or without any the one that was saved.
void lowerFaultsOfUnusedFrames(std::vector<AuditedFrame>& frames, const Art& art);
/// The same and more for a Godot character. `path` is that of its file, and then of its node.
void lowerFaultsOfCharacter(std::vector<AuditedFrame>& frames, const Art& art,
                            const godot::ObjectLook& look, const QString& path);

} // namespace hitscope
