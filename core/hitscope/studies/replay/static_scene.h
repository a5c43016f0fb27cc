#pragma once

#include <hitscope/collision/swept/body.h>
#include <hitscope/studies/replay/replay_event.h>
#include <hitscope/studies/replay/trace_binding.h>

namespace hitscope {

/// The sprites that no row moves, prepared once. It must be rebuilt when the roles of the binding
/// change.
struct StaticScene {
    StaticScene(const TraceBinding& binding, const Progress& progress);

    /// By sprite; only those of still sprites with pixels are set.
    std::vector<std::optional<Body>> bodies;
    /// The still sprites that collide.
    BoxIndex colliders;
    /// The contacts and sampled misses among them.
    std::vector<ReplayEvent> permanentEvents;
    /// The scene, in which only the still sprites block sight.
    PreparedScene staticObstacles;
    /// The distinct sight lines as pairs of actors, without those that end on a template. Empty
    /// when the scene has no obstacle.
    std::vector<std::pair<int, int>> lines;
};

} // namespace hitscope
