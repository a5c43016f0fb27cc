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
    if (tick != 0)
        sprite.travel = sprite.velocity * tick;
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

/// The first tick of `ticks` for which `findPlace` gives a box, and the middle of that box.
std::optional<std::pair<Detection, Point>>
findFirstGameTick(const Body& a, const Body& b, Span ticks,
                  const std::function<Box(int)>& findPlace, const Progress& progress) {
    for (int tick = static_cast<int>(ticks.from); tick <= ticks.to; ++tick) {
        progress.check();
        if (const Box place = findPlace(tick); !place.empty())
            return std::pair(Detection{.tick = tick, .area = overlapAt(a, b, tick, progress).area},
                             place.centre());
    }
    return std::nullopt;
}

void recordGameTick(SweepEvent& event, const std::optional<std::pair<Detection, Point>>& found) {
    if (!found)
        return;
    event.game = found->first;
    if (event.neverTouches) {
        event.time = found->first.tick;
        event.pixel = found->second;
    }
}

/// Follows the shapes of one pair, for a game that compares them.
class ShapeSweep {
public:
    ShapeSweep(SweepEvent& event, const Body& a, const Body& b, int ticks, Span nearSpan,
               const Progress& progress)
        : event_(event), a_(a), b_(b), ticks_(ticks), nearSpan_(nearSpan), progress_(progress),
          isLevel_(a.geometry().isLevel() || b.geometry().isLevel()),
          // Past the last tick, two sprites are followed for the safe speed.
          runs_(findShapeContactIntervals(a, b, {0, isLevel_ ? ticks + 1.0 : HUGE_VAL})) {}

    void run() {
        event_.byShapes = true;
        event_.safeSpeed.reset();
        followHits(ShapeRelation::Tested);
        // Its first contact may be a one-way shape that it rightly passes.
        if (const auto passed = findStart(ShapeRelation::PassesOneWay);
            passed && event_.shapesTime > passed)
            event_.passesUnseen = event_.passesFirstPart || !event_.game;
        if (event_.game || event_.shapesTime)
            return;
        if (const auto time = findStart(ShapeRelation::Sensing);
            time && decideAt(*time) == ShapeAnswer::Detected) {
            followHits(ShapeRelation::Sensing);
            event_.isDetected = event_.game.has_value();
            return;
        }
        for (const ShapeRelation relation :
             {ShapeRelation::PassesOneWay, ShapeRelation::FilteredByLayers})
            if (const auto time = findStart(relation);
                time && decideAt(*time) == ShapeAnswer::Filtered) {
                event_.filteredTime = time;
                placeIfNeverTouching(*time, relation);
                return;
            }
        if (!event_.neverTouches && decideAt(event_.time) == ShapeAnswer::Filtered)
            event_.filteredTime = event_.time;
    }

private:
    std::optional<double> findStart(ShapeRelation relation) const {
        const std::vector<Span>& runs = runs_[relation];
        if (runs.empty() || runs.front().from >= ticks_)
            return std::nullopt;
        return pickTimeInShapeContact(a_, b_, runs.front());
    }

    ShapeAnswer decideAt(double time) const {
        return decideShapeAnswerAt(a_, b_, time, !event_.neverTouches);
    }

    void placeIfNeverTouching(double time, ShapeRelation relation) {
        if (!event_.neverTouches)
            return;
        event_.time = time;
        event_.pixel = findShapeContactPoint(a_, b_, time, relation);
    }

    void followHits(ShapeRelation relation) {
        const auto findPlace = [&](int tick) {
            return findShapeContact(a_.colliderAgainst(a_, tick), b_.colliderAgainst(a_, tick),
                                    travelUntil(a_, b_, tick))[relation];
        };
        recordGameTick(event_, findFirstGameTick(a_, b_, nearSpan_, findPlace, progress_));
        event_.shapesTime = findStart(relation);
        if (!event_.shapesTime)
            return;
        const Span first = runs_[relation].front();
        if (first.from >= 0) {
            event_.safeSpeed =
                computeSafeSpeed(isLevel_ ? std::vector{first} : runs_[relation], event_.speed);
            // A box that stands in for shapes moves in whole pixels, and may be seen a pixel late.
            event_.passesFirstPart =
                isLevel_ && event_.game && event_.game->tick > first.to + 1 / event_.speed;
        }
        if (!event_.game || event_.passesFirstPart)
            placeIfNeverTouching(*event_.shapesTime, relation);
    }

    SweepEvent& event_;
    const Body& a_;
    const Body& b_;
    int ticks_;
    Span nearSpan_;
    const Progress& progress_;
    bool isLevel_;
    ByRelation<std::vector<Span>> runs_;
};

/// Fills in the event. Returns whether the two ever touch, or the game's test says that they do.
bool sweepPair(SweepEvent& event, const Body& a, const Body& b, int ticks, const Settings& settings,
               const Progress& progress) {
    const bool still = a.velocity() == Vec2() && b.velocity() == Vec2();
    const std::optional<Span> nearSpan = findProximityInterval(a, b, {0, still ? 0.0 : ticks});
    if (!nearSpan)
        return false;
    event.neverTouches = !sweepPixels(event, a, b, *nearSpan, settings.stride, progress);
    if (settings.test == PairTest::Sampled) {
        event.game = event.sampled;
    } else if (comparesShapes(settings.test, a.geometry(), b.geometry())) {
        ShapeSweep(event, a, b, ticks, *nearSpan, progress).run();
    } else {
        const auto findPlace = [&](int tick) { return sharedBoxAt(a, b, tick); };
        recordGameTick(event, findFirstGameTick(a, b, *nearSpan, findPlace, progress));
    }
    return !event.neverTouches || event.game || event.shapesTime || event.filteredTime;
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
                                 &scene.rasters()[index].geometry());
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
