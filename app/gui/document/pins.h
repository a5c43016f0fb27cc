#pragma once

#include "document/workspace.h"

/// Pinning the verdict that the window shows, as an `Expectation` of the scene.
namespace hitscope::gui {

enum class PinKind {
    /// The game's answer where it tests boxes or hitboxes, and otherwise the exact one.
    Shown,
    Exact,
    /// That the game gives today's exact answer.
    GameIsRight,
};

/// Pins the verdict on the subject, or unpins it. A pin of another kind is replaced, except by
/// `Shown`. A tick of a trace or a sweep cannot be edited, so there the result is that tick with
/// the pin, as a scene to be saved.
std::optional<Scene> toggleVerdictPin(Workspace& workspace, PinKind kind);

/// Pins the cover that the target of the line has now, or unpins it.
void toggleCoverPin(Workspace& workspace);

} // namespace hitscope::gui
