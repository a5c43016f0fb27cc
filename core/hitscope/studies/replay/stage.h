#pragma once

#include <hitscope/collision/swept/body.h>
#include <hitscope/studies/replay/cast.h>
#include <hitscope/studies/replay/replay_event.h>

namespace hitscope {

/// The part of a replay that no row changes, worked out once. It is good for as long as the cast's
/// roles are.
struct Stage {
    Stage(const Cast& cast, const Progress& progress);

    /// By sprite; only those of still sprites with pixels are set.
    std::vector<Body> bodies;
    /// The still sprites that collide.
    BoxIndex colliders;
    /// The contacts and sampled misses among them.
    std::vector<ReplayEvent> lasting;
    /// The scene, in which only the still sprites block sight.
    PreparedScene scenery;
    /// As actors, each once, without those that end on a template. Empty when nothing can block
    /// them.
    std::vector<std::pair<int, int>> lines;
};

} // namespace hitscope
