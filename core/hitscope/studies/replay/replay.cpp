#include <hitscope/studies/replay/replay.h>

#include <QSet>
#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/collision/swept/swing.h>
#include <hitscope/studies/replay/tick_evaluator.h>

namespace hitscope {
namespace {

/// A task evaluates a range of ticks and repeats the tick before it, so ranges must not be short.
/// The changes of a whole batch of ranges are in memory at once.
constexpr int ticksPerRange = 64;
constexpr int rangesPerBatch = 64;

bool isRun(EventKind kind) {
    return kind == EventKind::Contact || kind == EventKind::Missed ||
           kind == EventKind::SightMissed || kind == EventKind::Phantom ||
           kind == EventKind::Detected || kind == EventKind::Filtered || isDisagreement(kind);
}

} // namespace

Replay::Replay(PreparedScene scene, ReplayOptions options)
    : binding_(std::move(scene)), options_(options) {}

Replay Replay::extended(Trace trace, const FrameLoader& loadFrame, const Progress& progress) const {
    Replay next = *this;
    next.binding_.extend(std::move(trace), loadFrame, progress.stage(0, 0.05));
    if (next.empty())
        return next;
    // When a role changes, as when a sprite proves to be a template, all ticks are evaluated again.
    if (!staticScene_ || next.binding_.roles() != binding_.roles()) {
        next.staticScene_ = std::make_shared<StaticScene>(next.binding_, progress);
        next.settled_ = {};
    }
    const int ticks = next.trace().ticks.size();
    next.advance(next.settled_, ticks - 1, progress.stage(0.05, 1));
    next.timeline_ = next.settled_;
    next.advance(next.timeline_, ticks, progress.stage(1, 1));
    for (const auto& [key, index] : next.timeline_.open)
        next.timeline_.events.edit(index).lastTick = next.lastTick();
    return next;
}

void Replay::advance(Timeline& timeline, int end, const Progress& progress) const {
    const int begin = timeline.ticks;
    const auto fractionDone = [&](int ticks) { return double(ticks - begin) / (end - begin); };
    while (timeline.ticks < end) {
        const int first = timeline.ticks;
        const int last = std::min(end, first + ticksPerRange * rangesPerBatch);
        std::vector<TickRangeResult> results((last - first + ticksPerRange - 1) / ticksPerRange);
        parallelFor(results.size(), progress.stage(fractionDone(first), fractionDone(last)),
                    [&](std::size_t index) {
                        const int from = first + static_cast<int>(index) * ticksPerRange;
                        results[index] =
                            evaluateTicks(binding_, *staticScene_, options_, from,
                                          std::min(from + ticksPerRange, last), progress);
                    });
        if (first == 0)
            for (ReplayEvent event : staticScene_->permanentEvents) {
                event.tick = firstTick();
                results.front().changes.push_back({event});
            }
        for (TickRangeResult& result : results) {
            record(timeline, std::move(result.changes));
            timeline.fit += result.fit;
        }
        timeline.ticks = last;
    }
}

void Replay::record(Timeline& timeline, std::vector<EventChange> changes) const {
    std::ranges::sort(changes, {}, [&](const EventChange& change) {
        const ReplayEvent& event = change.event;
        return std::tuple(event.tick, event.kind, binding_.sceneOrderKey(event.a),
                          binding_.sceneOrderKey(event.b));
    });
    for (const auto& [event, ends] : changes) {
        const std::tuple key(event.kind, event.a, event.b);
        if (ends) {
            const int run = timeline.open.extract(key).mapped();
            timeline.events.edit(run).lastTick = event.tick - 1;
            continue;
        }
        if (timeline.events.size() == limits::replayEvents)
            throw InputError(trace().file, QString("tick %1").arg(event.tick),
                             "by here the replay has more than the limit of " +
                                 counted(limits::replayEvents, "event"));
        if (isRun(event.kind))
            timeline.open[key] = timeline.events.size();
        ++timeline.counts[static_cast<std::size_t>(event.kind)];
        timeline.events.push_back(event);
    }
}

bool Replay::isTemplate(const QString& id) const {
    return binding_.roles()[binding_.toActor(scene().object(id))] == TraceBinding::Role::Template;
}

QString Replay::approximation() const {
    QString why = binding_.approximation();
    const SharedList<Sprite>& sprites = scene().scene().sprites;
    for (int index = 0; index < sprites.size() && why.isEmpty(); ++index)
        if (binding_.roles()[index] == TraceBinding::Role::Still &&
            (sprites[index].isCollider() || sprites[index].isObstacle()))
            why = describeApproximationNearby(sprites[index], scene().settings());
    return why;
}

QMap<QString, QString> Replay::listUntestedFaults() const {
    QMap<QString, QString> reasons;
    if (const auto& lines = scene().scene().lines) {
        const auto unused = std::ranges::count_if(
            *lines, [&](auto& line) { return isTemplate(line.from) || isTemplate(line.to); });
        if (unused > 0)
            reasons["missed"] =
                counted(unused, "sight line") + " of the scene ending on a template " +
                (unused == 1 ? "is" : "are") + " left out, since a template takes no part itself";
    }
    const SharedList<TraceTick>& ticks = trace().ticks;
    bool allTicksSkip =
        ticks.size() > 2 && std::ranges::count(binding_.roles(), TraceBinding::Role::Template) > 0;
    for (int index = 1; index < ticks.size() && allTicksSkip; ++index)
        allTicksSkip = ticks[index].tick > ticks[index - 1].tick + 1;
    if (allTicksSkip)
        reasons["tunnelled"] =
            "no tick follows straight on another, so instances vanish between them and cannot "
            "tunnel; count ticks in ones";
    return reasons;
}

Problems Replay::warnings() const {
    Problems all = trace().warnings;
    for (const QString& reason : listUntestedFaults())
        all.push_back({Severity::Warning, trace().file, {}, reason});
    return all;
}

std::optional<Raster> Replay::rasteriseActor(int actor, Tick tick) const {
    if (toSpriteIndex(actor) < 0)
        return std::nullopt;
    if (!binding_.isInstance(actor) && binding_.roles()[actor] == TraceBinding::Role::Still)
        return scene().rasters()[actor];
    const std::vector<TraceBinding::ActorState> present = binding_.findActorStates(tick);
    const auto found = std::ranges::find(present, actor, &TraceBinding::ActorState::actor);
    if (found == present.end())
        return std::nullopt;
    Sprite sprite = binding_.findSpriteFrame(*found).sprite;
    sprite.pose = binding_.computePose(*found);
    return Raster(sprite, scene().settings(), scene().cache());
}

Scene Replay::sceneAt(double tick) const {
    tick = std::clamp(tick, static_cast<double>(firstTick()), static_cast<double>(lastTick()));
    const auto whole = static_cast<Tick>(std::floor(tick));
    const double fraction = tick - std::floor(tick);
    using ActorStates = std::vector<TraceBinding::ActorState>;
    const ActorStates next = binding_.findActorStates(whole + 1);
    const ActorStates previous =
        whole > firstTick() ? binding_.findActorStates(whole - 1) : ActorStates();
    const auto findState = [](int actor,
                              const ActorStates& states) -> const TraceBinding::ActorState* {
        const auto found =
            std::ranges::lower_bound(states, actor, {}, &TraceBinding::ActorState::actor);
        return found != states.end() && found->actor == actor ? &*found : nullptr;
    };
    // Nothing when the actor is not there on one of the ticks, or jumps.
    const auto findMove = [&](const TraceBinding::ActorState* from,
                              const TraceBinding::ActorState* to) -> std::optional<Vec2> {
        if (from == nullptr || to == nullptr || to->isTeleported())
            return std::nullopt;
        const Vec2 move = binding_.findPosition(*to) - binding_.findPosition(*from);
        const bool fitsAScene = std::max(std::abs(move.x), std::abs(move.y)) <= limits::coordinate;
        return move.length() <= options_.jump && fitsAScene ? std::optional(move) : std::nullopt;
    };
    std::vector<TraceBinding::ActorState> present = binding_.findActorStates(whole);
    std::ranges::sort(present, {}, [&](const TraceBinding::ActorState& p) {
        return binding_.sceneOrderKey(p.actor);
    });

    const Scene& base = scene().scene();
    Scene shown = base;
    shown.sprites = {};
    shown.expectations = {};
    if (shown.lines)
        shown.lines->removeIf(
            [&](const Line& line) { return isTemplate(line.from) || isTemplate(line.to); });
    auto state = present.begin();
    for (int index = 0; index < base.sprites.size(); ++index) {
        if (binding_.roles()[index] == TraceBinding::Role::Still) {
            Sprite still = base.sprites[index];
            still.velocity = {};
            shown.sprites.push_back(std::move(still));
        }
        for (; state != present.end() && binding_.toSpriteIndex(state->actor) == index; ++state) {
            Sprite sprite = binding_.findSpriteFrame(*state).sprite;
            sprite.id = objectId(state->actor);
            // A template is often hidden to keep it out of the way, and its instances are not.
            sprite.display.hidden = sprite.display.hidden && !binding_.isInstance(state->actor);
            if (binding_.isInstance(state->actor))
                sprite.source = {};
            const TraceBinding::ActorState* later = findState(state->actor, next);
            const std::optional<Vec2> move = findMove(&*state, later);
            sprite.velocity = move.value_or(Vec2());
            sprite.travel = fraction > 0 ? sprite.velocity * fraction
                                         : findMove(findState(state->actor, previous), &*state);
            sprite.pose = binding_.computePose(*state);
            if (move)
                sprite.pose = interpolatePose(sprite.pose, binding_.computePose(*later), fraction);
            shown.sprites.push_back(std::move(sprite));
        }
    }
    // Groups that have no instance on this tick would give warnings once the scene is saved.
    if (shown.testedGroups) {
        QSet<QString> groups;
        for (const Sprite& sprite : shown.sprites)
            groups << sprite.group;
        std::erase_if(*shown.testedGroups, [&](const GroupPair& pair) {
            return !groups.contains(pair.first) || !groups.contains(pair.second);
        });
    }
    for (; state != present.end(); ++state)
        shown.pieces.edit(state->actor - base.sprites.size()).position =
            binding_.findPosition(*state) +
            findMove(&*state, findState(state->actor, next)).value_or(Vec2()) * fraction;
    return shown;
}

} // namespace hitscope
