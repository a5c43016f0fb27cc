#pragma once

#include <hitscope/studies/replay/trace_binding.h>

namespace hitscope {

/// A scene may have a sprite for each file of one character's frames, such as hero_idle and
/// hero_run, between which an instance changes from tick to tick.
struct Characters {
    /// For each sprite and piece of the scene, the first one that is of the same character.
    std::vector<int> firstActors{};
    /// By first actor: the start that the ids have in common.
    QStringList names{};
};

Characters findCharacters(const TraceBinding& binding, const Progress& progress = {});

} // namespace hitscope
