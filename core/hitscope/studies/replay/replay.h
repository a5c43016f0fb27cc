#pragma once

#include <hitscope/studies/replay/replay_event.h>
#include <hitscope/studies/replay/trace_binding.h>

namespace hitscope {

struct StaticScene;
struct EventChange;

/// A trace analysed against a scene. It never changes, so any thread may read it, and it is cheap
/// to copy. `TraceFile` makes one from a file.
class Replay {
public:
    /// With no ticks yet.
    explicit Replay(PreparedScene scene = {}, ReplayOptions options = {});

    /// The replay of `trace`, which must begin with this one's; only the new rows are analysed.
    /// Throws InputError with the line of a row that does not fit the scene.
    Replay extended(Trace trace, const FrameLoader& loadFrame, const Progress& progress = {}) const;

    const PreparedScene& scene() const { return binding_.scene(); }
    const ReplayOptions& options() const { return options_; }
    const Trace& trace() const { return binding_.trace(); }
    const TraceBinding& binding() const { return binding_; }
    Problems warnings() const;
    /// By a word of --fail-on: why some faults of that kind cannot be found.
    QMap<QString, QString> listUntestedFaults() const;
    /// Why the real engine might answer otherwise on some tick; empty when it would not.
    QString approximation() const;

    /// Both are 0 while it has no ticks.
    Tick firstTick() const { return empty() ? 0 : trace().ticks[0].tick; }
    Tick lastTick() const { return empty() ? 0 : trace().ticks[trace().ticks.size() - 1].tick; }
    bool empty() const { return trace().ticks.empty(); }

    /// By tick, then kind, then the scene's order of `a` and of `b`.
    const SharedList<ReplayEvent>& events() const { return timeline_.events; }
    int count(EventKind kind) const { return timeline_.counts[static_cast<std::size_t>(kind)]; }
    const GameFit& fit() const { return timeline_.fit; }
    /// The pixels of an actor on a tick; nothing for a piece, or one that is not there.
    std::optional<Raster> rasteriseActor(int actor, Tick tick) const;
    const QString& objectId(int actor) const { return binding_.actorId(actor); }
    /// The index in `scene()` of the sprite that the actor is, or is an instance of; -1 for a
    /// piece.
    int toSpriteIndex(int actor) const { return binding_.toSpriteIndex(actor); }

    /// The tick as a scene of its own: instances are sprites, templates and expectations are left
    /// out, and each velocity is the move to the next tick. A fraction of a tick moves everything
    /// that far along its path.
    Scene sceneAt(double tick) const;

private:
    struct Timeline {
        SharedList<ReplayEvent> events;
        /// The runs that have not ended, as indices into `events`.
        std::map<std::tuple<EventKind, int, int>, int> open;
        std::array<int, static_cast<std::size_t>(EventKind::Tunnelled) + 1> counts{};
        /// How many of the trace's ticks it covers.
        int ticks = 0;
        GameFit fit{};
    };

    void advance(Timeline& timeline, int end, const Progress& progress) const;
    void record(Timeline& timeline, std::vector<EventChange> changes) const;
    bool isTemplate(const QString& id) const;

    TraceBinding binding_;
    ReplayOptions options_;
    std::shared_ptr<const StaticScene> staticScene_;
    /// `settled_` leaves out the last tick, which may yet get more rows. `timeline_` includes it.
    Timeline settled_;
    Timeline timeline_;
};

} // namespace hitscope
