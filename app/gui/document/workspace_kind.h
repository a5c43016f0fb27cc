#pragma once

#include <hitscope/scene/scene.h>

namespace hitscope::gui {

/// Which tools, panels and settings the window shows. All are over the same document.
enum class WorkspaceKind { Sprites, Level, Map, Replay, Audit };

/// Sprites, Level or Map, by what the scene holds.
WorkspaceKind chooseWorkspaceKind(const Scene& scene);

} // namespace hitscope::gui
