#include <hitscope/studies/sweep/sweep.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/collision/swept/path.h>
#include <hitscope/collision/swept/shape_path.h>

namespace hitscope {
namespace {

/// How far past first contact, in pixels and in separate contacts, the safe speed looks.
constexpr double maxLookAhead = 65'536;
constexpr std::size_t maxContactRuns = 256;

Sprite spriteAtTick(Sprite sprite, double tick) {
    sprite.pose.position = sprite.pose.position + sprite.velocity * tick;
    return sprite;
}

void findFirstDetections(SweepEvent& event, const Body& a, const Body& b, Span nearSpan, int stride,
                         const Progress& progress) {
    const int last = static_cast<int>(nearSpan.to);
    for (int tick = static_cast<int>(nearSpan.from); tick <= last && !event.sampled; ++tick) {
        progress.check();
        const Verdict verdict = verdictAt(a, b, tick, stride, progress);
        if (verdict == Verdict::Clear || (verdict == Verdict::Missed && event.exact))
            continue;
        const Detection detection{.tick = tick, .area = overlapAt(a, b, tick, progress).area};
        event.exact = event.exact.value_or(detection);
        if (verdict == Verdict::Found)
            event.sampled = detection;
    }
}

/// Rounded down to a thousandth. The 0.01 makes up for the epsilon that breaks ties in the runs.
double computeSafeSpeed(const std::vector<Span>& runs, double speed) {
    return std::floor(longestSafeStep(runs) * speed * 1000 + 0.01) / 1000;
}

void measureApproach(SweepEvent& event, const Body& a, const Body& b, double contact,
                     const Progress& progress) {
    const auto offset = [&](double time) {
        return b.boxAgainst(a, time).topLeft() - a.boxAt(time).topLeft();
    };
    for (std::optional<Detection>* detection : {&event.exact, &event.sampled})
        if (*detection)
            (*detection)->depth =
                1 + toVec(offset((*detection)->tick) - offset(event.time)).length();

    const double horizon =
        contact + maxLookAhead / std::max(a.velocity().length(), b.velocity().length());
    const std::vector<Span> runs = findContactIntervals(
        a, b, {contact, horizon}, event.speed > 0 ? maxContactRuns : 1, progress);
    event.passesUnseen =
        !event.exact || (!runs.empty() && runs.front().to < event.exact->tick - 1e-9);
    if (event.speed > 0)
        event.safeSpeed = computeSafeSpeed(runs, event.speed);
}

/// Fills in the event, and says whether the two ever touch.
bool sweepPixels(SweepEvent& event, const Body& a, const Body& b, Span nearSpan, int stride,
                 const Progress& progress) {
    findFirstDetections(event, a, b, nearSpan, stride, progress);
    event.speed = (a.velocity() - b.velocity()).length();
    const double latest = event.exact ? event.exact->tick : nearSpan.to;
    if (latest > 0) {
        const std::optional<Span> touch = findFirstContactInterval(a, b, {0, latest}, progress);
        if (!touch && !event.exact)
            return false;
        event.time = touch ? pickTimeInContact(a, b, *touch) : latest;
        measureApproach(event, a, b, touch ? touch->from : latest, progress);
    } else if (!event.exact) {
        return false;
    }
    event.pixel = overlapAt(a, b, event.time, progress).first;
    return true;
}

/// For a game that tests hitboxes: when the shapes first meet, and the safe speed for the shapes.
void sweepHitboxes(SweepEvent& event, const Body& a, const Body& b, int ticks) {
    event.byShapes = true;
    event.safeSpeed.reset();
    const std::vector<Span> runs = findHitboxContactIntervals(a, b, {0, HUGE_VAL});
    if (runs.empty() || runs.front().from >= ticks)
        return;
    event.shapesTime = runs.front().from < 0 ? 0 : pickTimeInHitboxContact(a, b, runs.front());
    if (runs.front().from >= 0)
        event.safeSpeed = computeSafeSpeed(runs, event.speed);
}

/// Fills in the event. Returns whether the two ever touch, or the game's test says that they do.
bool sweepPair(SweepEvent& event, const Body& a, const Body& b, int ticks, const Settings& settings,
               const Progress& progress) {
    const bool still = a.velocity() == Vec2() && b.velocity() == Vec2();
    const std::optional<Span> nearSpan = findProximityInterval(a, b, {0, still ? 0.0 : ticks});
    if (!nearSpan)
        return false;
    event.neverTouches = !sweepPixels(event, a, b, *nearSpan, settings.stride, progress);
    if (settings.test == PairTest::Sampled)
        event.game = event.sampled;
    if (settings.test == PairTest::Hitboxes)
        sweepHitboxes(event, a, b, ticks);
    const auto placeAt = [&](double time) {
        return event.byShapes ? computeHitboxOverlapAt(a, b, time) : sharedBoxAt(a, b, time);
    };
    for (int tick = static_cast<int>(nearSpan->from);
         settings.test != PairTest::Sampled && !event.game && tick <= nearSpan->to; ++tick) {
        progress.check();
        if (!placeAt(tick).empty())
            event.game = {.tick = tick, .area = overlapAt(a, b, tick, progress).area};
    }
    if (event.neverTouches && event.game) {
        event.time = event.game->tick;
        event.pixel = placeAt(event.time).centre();
    } else if (event.neverTouches && event.shapesTime) {
        event.time = *event.shapesTime;
        event.pixel = findHitboxContactPoint(a, b, event.time);
    }
    return !event.neverTouches || event.game || event.shapesTime;
}

/// The broad phase: the tested pairs whose boxes come near each other at some time.
std::vector<SweepEvent> findCandidatePairs(const Scene& scene, const std::vector<Body>& bodies,
                                           const BoxIndex& paths, int ticks,
                                           const Progress& progress) {
    std::vector<SweepEvent> pairs;
    paths.forEachMeeting(paths.bounds(), [&](const BoxIndex::Item& one) {
        progress.check();
        paths.forEachMeeting(one.box, [&](const BoxIndex::Item& other) {
            if (other.id > one.id &&
                findProximityInterval(bodies[one.id], bodies[other.id], {0, double(ticks)}) &&
                scene.testsPair(scene.sprites[one.id], scene.sprites[other.id]))
                pairs.push_back({.a = one.id, .b = other.id});
        });
        if (pairs.size() > limits::pairs)
            throw InputError({}, {},
                             "the sprites' paths meet in more than the limit of " +
                                 counted(limits::pairs, "pair"));
    });
    std::ranges::sort(pairs, {}, [](const SweepEvent& pair) { return std::pair(pair.a, pair.b); });
    return pairs;
}

} // namespace

int Sweep::count(SweepKind kind) const {
    return static_cast<int>(std::ranges::count(events, kind, &SweepEvent::kind));
}

Scene sceneAtTick(const Scene& scene, double tick) {
    Scene moved = scene;
    for (int index = 0; index < scene.sprites.size(); ++index)
        if (scene.sprites[index].velocity != Vec2())
            moved.sprites.edit(index) = spriteAtTick(scene.sprites[index], tick);
    return moved;
}

Sweep sweep(const PreparedScene& scene, int ticks, const Progress& progress) {
    const SharedList<Sprite>& sprites = scene.scene().sprites;
    TexelMaskCache texelMasks(scene.cache());
    std::vector<Body> bodies(sprites.size());
    std::vector<BoxIndex::Item> paths;
    for (int index = 0; index < sprites.size(); ++index) {
        const Sprite& sprite = sprites[index];
        if (const QString cause = describeBrokenLimit(spriteAtTick(sprite, ticks));
            !cause.isEmpty())
            throw InputError({}, "sprite " + inQuotes(sprite.id),
                             "by tick " + grouped(ticks) + ' ' + cause);
        if (const auto texelMask = texelMasks.of(sprite, scene.settings());
            texelMask && sprite.isCollider()) {
            bodies[index] = Body(*texelMask, sprite.pose, sprite.velocity, scene.settings().engine,
                                 scene.rasters()[index].shapes());
            paths.push_back({bodies[index].sweptBoxWithHitboxes(0, ticks).grown(
                                 pairReach(scene.settings().engine)),
                             index});
        }
    }
    std::vector<SweepEvent> pairs =
        findCandidatePairs(scene.scene(), bodies, BoxIndex(std::move(paths)), ticks, progress);
    std::vector<char> touched(pairs.size());
    parallelFor(pairs.size(), progress, [&](std::size_t index) {
        SweepEvent& pair = pairs[index];
        if (sweepPair(pair, bodies[pair.a], bodies[pair.b], ticks, scene.settings(), progress))
            touched[index] = 1;
    });
    Sweep result{scene, ticks};
    for (std::size_t index = 0; index < pairs.size(); ++index)
        if (touched[index] != 0)
            result.events.push_back(pairs[index]);
    return result;
}

} // namespace hitscope
