#include <hitscope/studies/replay/replay.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/studies/replay/referee.h>

namespace hitscope {
namespace {

/// Each stretch judges one tick twice, and a round's changes are all in memory at once.
constexpr int ticksInStretch = 64;
constexpr int stretchesInRound = 64;

bool isRun(EventKind kind) {
    return kind == EventKind::Contact || kind == EventKind::Missed ||
           kind == EventKind::SightMissed || kind == EventKind::Phantom || isDisagreement(kind);
}

} // namespace

Replay::Replay(PreparedScene scene, ReplayOptions options)
    : cast_(std::move(scene)), options_(options) {}

Replay Replay::extended(Trace trace, const FrameLoader& loadFrame, const Progress& progress) const {
    Replay next = *this;
    next.cast_.extend(std::move(trace), loadFrame, progress.stage(0, 0.05));
    if (next.empty())
        return next;
    // A sprite that turns out to be a template never took part, so the earlier ticks change too.
    if (!stage_ || next.cast_.roles() != cast_.roles()) {
        next.stage_ = std::make_shared<Stage>(next.cast_, progress);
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
    const auto share = [&](int ticks) { return double(ticks - begin) / (end - begin); };
    while (timeline.ticks < end) {
        const int first = timeline.ticks;
        const int last = std::min(end, first + ticksInStretch * stretchesInRound);
        std::vector<Stretch> stretches((last - first + ticksInStretch - 1) / ticksInStretch);
        parallelFor(
            stretches.size(), progress.stage(share(first), share(last)), [&](std::size_t index) {
                const int from = first + static_cast<int>(index) * ticksInStretch;
                stretches[index] = judgeTicks(cast_, *stage_, options_, from,
                                              std::min(from + ticksInStretch, last), progress);
            });
        if (first == 0)
            for (ReplayEvent event : stage_->lasting) {
                event.tick = firstTick();
                stretches.front().changes.push_back({event});
            }
        for (Stretch& stretch : stretches) {
            record(timeline, std::move(stretch.changes));
            timeline.fit += stretch.fit;
        }
        timeline.ticks = last;
    }
}

void Replay::record(Timeline& timeline, std::vector<Change> changes) const {
    std::ranges::sort(changes, {}, [&](const Change& change) {
        const ReplayEvent& event = change.event;
        return std::tuple(event.tick, event.kind, cast_.placeOf(event.a), cast_.placeOf(event.b));
    });
    for (const auto& [event, ends] : changes) {
        const std::tuple key(event.kind, event.a, event.b);
        if (ends) {
            timeline.events.edit(timeline.open.extract(key).mapped()).lastTick = event.tick - 1;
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
    return cast_.roles()[cast_.actorOf(scene().object(id))] == Cast::Role::Template;
}

QString Replay::approximation() const {
    QString why = cast_.approximation();
    const SharedList<Sprite>& sprites = scene().scene().sprites;
    for (int index = 0; index < sprites.size() && why.isEmpty(); ++index)
        if (cast_.roles()[index] == Cast::Role::Still &&
            (sprites[index].isCollider() || sprites[index].isObstacle()))
            why = approximationNearby(sprites[index], scene().settings().engine);
    return why;
}

Problems Replay::warnings() const {
    Problems all = trace().warnings;
    const auto warn = [&](const QString& cause) {
        all.push_back({Severity::Warning, trace().file, {}, cause});
    };
    if (const auto& lines = scene().scene().lines) {
        const auto unused = std::ranges::count_if(
            *lines, [&](auto& l) { return isTemplate(l.from) || isTemplate(l.to); });
        if (unused > 0)
            warn(counted(unused, "sight line") + " of the scene ending on a template " +
                 (unused == 1 ? "is" : "are") + " left out, since a template takes no part itself");
    }
    const SharedList<TraceTick>& ticks = trace().ticks;
    bool skips = ticks.size() > 2 && std::ranges::count(cast_.roles(), Cast::Role::Template) > 0;
    for (int index = 1; index < ticks.size() && skips; ++index)
        skips = ticks[index].tick > ticks[index - 1].tick + 1;
    if (skips)
        warn("no tick follows straight on another, so instances vanish between them and cannot "
             "tunnel; count ticks "
             "in ones");
    return all;
}

std::optional<Raster> Replay::rasterOf(int actor, Tick tick) const {
    if (spriteOf(actor) < 0)
        return std::nullopt;
    if (!cast_.isInstance(actor) && cast_.roles()[actor] == Cast::Role::Still)
        return scene().rasters()[actor];
    const std::vector<Cast::Presence> present = cast_.presentAt(tick);
    const auto found = std::ranges::find(present, actor, &Cast::Presence::actor);
    if (found == present.end())
        return std::nullopt;
    Sprite sprite = cast_.costumeOf(*found).sprite;
    sprite.pose = cast_.poseOf(*found);
    return Raster(sprite, scene().settings(), scene().cache());
}

Scene Replay::sceneAt(double tick) const {
    tick = std::clamp(tick, static_cast<double>(firstTick()), static_cast<double>(lastTick()));
    const auto whole = static_cast<Tick>(std::floor(tick));
    const double fraction = tick - std::floor(tick);
    const std::vector<Cast::Presence> next = cast_.presentAt(whole + 1);
    const auto moveOf = [&](const Cast::Presence& now) {
        const auto later = std::ranges::lower_bound(next, now.actor, {}, &Cast::Presence::actor);
        if (later == next.end() || later->actor != now.actor)
            return Vec2();
        const Vec2 move = cast_.positionOf(*later) - cast_.positionOf(now);
        const bool fitsAScene = std::max(std::abs(move.x), std::abs(move.y)) <= limits::coordinate;
        return move.length() <= options_.jump && fitsAScene ? move : Vec2();
    };
    std::vector<Cast::Presence> present = cast_.presentAt(whole);
    std::ranges::sort(present, {}, [&](const Cast::Presence& p) { return cast_.placeOf(p.actor); });

    const Scene& base = scene().scene();
    Scene shown = base;
    shown.sprites = {};
    shown.expectations = {};
    if (shown.lines)
        shown.lines->removeIf(
            [&](const Line& line) { return isTemplate(line.from) || isTemplate(line.to); });
    auto presence = present.begin();
    for (int index = 0; index < base.sprites.size(); ++index) {
        if (cast_.roles()[index] == Cast::Role::Still) {
            Sprite still = base.sprites[index];
            still.velocity = {};
            shown.sprites.push_back(std::move(still));
        }
        for (; presence != present.end() && cast_.spriteOf(presence->actor) == index; ++presence) {
            Sprite sprite = cast_.costumeOf(*presence).sprite;
            sprite.id = idOf(presence->actor);
            // A template is often hidden to keep it out of the way, and its instances are not.
            sprite.display.hidden = sprite.display.hidden && !cast_.isInstance(presence->actor);
            if (cast_.isInstance(presence->actor))
                sprite.source = {};
            sprite.velocity = moveOf(*presence);
            sprite.pose = cast_.poseOf(*presence);
            sprite.pose.position = sprite.pose.position + sprite.velocity * fraction;
            shown.sprites.push_back(std::move(sprite));
        }
    }
    for (; presence != present.end(); ++presence)
        shown.pieces.edit(presence->actor - base.sprites.size()).position =
            cast_.positionOf(*presence) + moveOf(*presence) * fraction;
    return shown;
}

} // namespace hitscope
