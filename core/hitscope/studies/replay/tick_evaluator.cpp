#include <hitscope/studies/replay/tick_evaluator.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/collision/separation.h>
#include <hitscope/collision/swept/path.h>
#include <hitscope/collision/swept/shape_path.h>
#include <hitscope/collision/swept/swing.h>
#include <hitscope/studies/replay/reported_hits.h>
#include <hitscope/studies/replay/tick_sight.h>
#include <hitscope/studies/replay/tunnelling.h>

namespace hitscope {
namespace {

/// An actor from one tick to the next. `before` is null when it has no path: it is new, or it
/// jumped.
struct MovingActor {
    int actor;
    const Sprite* sprite;
    const Body* now;
    const Body* before;
    const Pose* pose;
    const Pose* poseBefore;
};

/// Works out the facts of each tick in turn, and reports how they differ from the tick before.
class TickEvaluator {
public:
    TickEvaluator(const TraceBinding& binding, const StaticScene& staticScene,
                  const ReplayOptions& options, const Progress& progress)
        : binding_(binding), staticScene_(staticScene), options_(options), progress_(progress),
          scene_(binding.scene().scene()), sight_(binding, staticScene, progress) {}

    /// Evaluates a tick without reporting it, as the baseline for the next. `earlier` is the one
    /// that is evaluated before it.
    void beginAfter(Tick tick, std::optional<Tick> earlier) {
        // One-way shapes go by the move that led to it.
        if (earlier) {
            tick_ = *earlier;
            poseActors();
        }
        evaluate(tick);
        changes_.clear();
        hits_.takeFit();
    }

    void evaluate(Tick tick) {
        progress_.check();
        std::swap(before_, now_);
        tick_ = tick;
        poseActors();
        evaluatePairs();
        hits_.findInventedHits();
        sight_.addFacts(now_);
        std::ranges::sort(now_.facts, {}, &TickFact::key);
        now_.facts.erase(std::ranges::unique(now_.facts, {}, &TickFact::key).begin(),
                         now_.facts.end());
        reportChanges();
        hasBefore_ = true;
    }

    TickRangeResult takeChanges() { return {std::move(changes_), hits_.takeFit()}; }

private:
    void poseActors() {
        now_.actors.clear();
        now_.facts.clear();
        for (const TraceBinding::ActorState& state : binding_.findActorStates(tick_)) {
            PosedActor& posed = now_.actors.emplace_back(PosedActor{state});
            if (binding_.toSpriteIndex(state.actor) >= 0)
                posed.spriteFrame = &binding_.findSpriteFrame(state);
            if (posed.hasPixels()) {
                posed.pose = binding_.computePose(state);
                posed.body = Body(*posed.spriteFrame->texelMask, posed.pose, {},
                                  scene_.settings.engine, &posed.spriteFrame->geometry);
                posed.box = posed.body.boxAt(0);
            }
        }
    }

    bool exists(int actor) const {
        return now_.find(actor) != nullptr ||
               (!binding_.isInstance(actor) &&
                binding_.roles()[actor] == TraceBinding::Role::Still);
    }

    /// Fills `movers_`, and `sweptBounds_` with the bounds of each one's path since the tick
    /// before.
    void collectMovers() {
        movers_.clear();
        sweptBounds_.clear();
        for (const PosedActor& posed : now_.actors) {
            if (!posed.hasPixels() || !posed.spriteFrame->sprite.isCollider())
                continue;
            const PosedActor* earlier = before_.find(posed.state.actor);
            const bool hasPath =
                earlier != nullptr && earlier->hasPixels() && !posed.state.isTeleported() &&
                (std::isinf(options_.jump) ||
                 (posed.body.start() - earlier->body.start()).length() <= options_.jump);
            Box path;
            if (hasPath && isSwing(earlier->pose, posed.pose)) {
                path = Swing(earlier->body, earlier->pose, posed.pose, scene_.settings.engine)
                           .boundsBetween(0, 1);
            } else if (hasPath) {
                const Vec2 move = computeMove(earlier->body, posed.body);
                path = posed.body.moving(earlier->body.start(), move).sweptBoxWithHitboxes(0, 1);
            }
            const Box current = posed.spriteFrame->geometry.isPlainBox()
                                    ? posed.box
                                    : posed.body.sweptBoxWithHitboxes(0, 0);
            const Box bounds = enclosing(path, current).grown(pairReach(scene_.settings.engine));
            sweptBounds_.push_back({bounds, static_cast<int>(movers_.size())});
            movers_.push_back({posed.state.actor, &posed.spriteFrame->sprite, &posed.body,
                               hasPath ? &earlier->body : nullptr, &posed.pose,
                               hasPath ? &earlier->pose : nullptr});
        }
    }

    /// The broad phase: sweep and prune along x among movers, and a box query for still sprites.
    void evaluatePairs() {
        collectMovers();
        std::ranges::sort(sweptBounds_, {},
                          [](const BoxIndex::Item& reach) { return reach.box.x; });
        for (auto one = sweptBounds_.begin(); one != sweptBounds_.end(); ++one) {
            for (auto other = one + 1;
                 other != sweptBounds_.end() && other->box.x < one->box.right(); ++other)
                if (one->box.meets(other->box))
                    evaluatePair(movers_[one->id], movers_[other->id]);
            staticScene_.colliders.forEachMeeting(one->box, [&](const BoxIndex::Item& still) {
                const Body* body = &*staticScene_.bodies[still.id];
                const Sprite& sprite = scene_.sprites[still.id];
                evaluatePair(movers_[one->id],
                             {still.id, &sprite, body, body, &sprite.pose, &sprite.pose});
            });
            progress_.check();
            if (now_.facts.size() > limits::pairs || changes_.size() > 2 * limits::replayEvents)
                throw InputError(binding_.trace().file, QString("tick %1").arg(tick_),
                                 "it has more than the limit of " + counted(limits::pairs, "pair"));
        }
    }

    static Vec2 computeMove(const Body& before, const Body& now) {
        return now.start() - before.start();
    }

    void evaluatePair(const MovingActor& one, const MovingActor& other) {
        if (!scene_.testsGroups(one.sprite->group, other.sprite->group))
            return;
        const bool inOrder =
            binding_.sceneOrderKey(one.actor) < binding_.sceneOrderKey(other.actor);
        const MovingActor& a = inOrder ? one : other;
        const MovingActor& b = inOrder ? other : one;
        const bool boxesMeet = !sharedBoxAt(*a.now, *b.now, 0).empty();
        const Verdict sampled =
            boxesMeet ? verdictAt(*a.now, *b.now, 0, scene_.settings.stride, progress_)
                      : Verdict::Clear;
        const bool hasPaths = a.before != nullptr && b.before != nullptr;
        const bool byShapes =
            comparesShapes(scene_.settings.test, a.now->geometry(), b.now->geometry());
        ShapeAnswer answer = ShapeAnswer::Apart;
        if (byShapes) {
            const Travel travel =
                hasPaths ? computeMove(*b.before, *b.now) - computeMove(*a.before, *a.now)
                         : Travel();
            answer = compareShapes(*a.now, *b.now, travel, sampled != Verdict::Clear);
        }
        const bool shapesHit = isHit(answer);
        // Under a test of boxes, a level's boxes are those of its tiles.
        const bool areShapesBoxes = byShapes && scene_.settings.test == PairTest::Boxes;
        const PairTestResults tests{areShapesBoxes ? shapesHit : boxesMeet, shapesHit, sampled};
        if (tests.exact())
            now_.facts.push_back({EventKind::Contact, a.actor, b.actor});
        if (hits_.isRestingContact(a.actor, b.actor, shapesHit))
            return;
        if (boxesMeet || shapesHit)
            hits_.comparePair(a.actor, b.actor, tests, answer == ShapeAnswer::Filtered);

        Verdict verdict = classifyVerdict(tests.seesHit(scene_.settings.test), tests.exact());
        if (answer == ShapeAnswer::Detected || answer == ShapeAnswer::Filtered)
            verdict = answer == ShapeAnswer::Detected ? Verdict::Detected : Verdict::Filtered;
        const bool isLeftOut = verdict == Verdict::Phantom &&
                               (hits_.isKnownNotToHit(a.actor, b.actor) || isWithinTolerance(a, b));
        if (const std::optional<EventKind> kind = findEventKind(verdict); kind && !isLeftOut)
            now_.facts.push_back({*kind, a.actor, b.actor});

        // Two can only have tunnelled if they are apart on both ticks. For shapes, their path says
        // so.
        if (!hasPaths || verdict == Verdict::Found || verdict == Verdict::Phantom)
            return;
        // A game that reports the hit on either tick tests the path itself.
        if (hits_.isReported(now_, a.actor, b.actor) || hits_.isReported(before_, a.actor, b.actor))
            return;
        const auto heldBefore = [&](EventKind kind) {
            return before_.contains({kind, a.actor, b.actor});
        };
        if (byShapes ||
            (!tests.exact() && !heldBefore(EventKind::Contact) && !heldBefore(EventKind::Phantom)))
            detectTunnelling(a, b);
    }

    bool isWithinTolerance(const MovingActor& a, const MovingActor& b) const {
        if (!options_.tolerance)
            return false;
        const auto rasterise = [&](const MovingActor& actor) {
            Sprite posed = *actor.sprite;
            posed.pose = *actor.pose;
            return Raster(posed, scene_.settings, binding_.scene().cache());
        };
        const Raster rasterA = rasterise(a);
        const Raster rasterB = rasterise(b).against(rasterA);
        if (!canMeasureClearance(rasterA, rasterB))
            return false;
        const std::optional<Clearance> gap = clearance(rasterA, rasterB, progress_);
        return gap && gap->distance <= *options_.tolerance;
    }

    void detectTunnelling(const MovingActor& a, const MovingActor& b) {
        const std::optional<Tunnelling> found =
            findTunnelling({*a.before, *a.now, *a.poseBefore, *a.pose},
                           {*b.before, *b.now, *b.poseBefore, *b.pose}, scene_.settings, progress_);
        if (found)
            changes_.push_back({{.kind = EventKind::Tunnelled,
                                 .a = a.actor,
                                 .b = b.actor,
                                 .tick = tick_ - 1,
                                 .lastTick = tick_ - 1,
                                 .fraction = found->fraction,
                                 .area = found->area,
                                 .pixel = found->pixel}});
    }

    ReplayEvent makeEvent(EventKind kind, const TickFact& fact) const {
        return {.kind = kind, .a = fact.a, .b = fact.b, .tick = tick_, .lastTick = tick_};
    }

    void reportChanges() {
        for (const TickFact& fact : before_.facts) {
            if (now_.contains(fact))
                continue;
            if (fact.kind == EventKind::SightLost)
                changes_.push_back({makeEvent(EventKind::SightGained, fact)});
            else
                changes_.push_back({makeEvent(fact.kind, fact), true});
            if (fact.kind == EventKind::Contact)
                changes_.push_back({makeEvent(EventKind::ContactEnd, fact)});
        }
        for (const TickFact& fact : now_.facts) {
            if (before_.contains(fact) || (fact.kind == EventKind::SightLost && !hasBefore_))
                continue;
            ReplayEvent event = makeEvent(fact.kind, fact);
            if (isAboutSight(fact.kind)) {
                event.blocker = fact.blocker;
                event.pixel = fact.pixel;
            } else if (fact.kind == EventKind::GameInvented) {
                event.absent = !exists(fact.b);
            } else if (fact.kind != EventKind::Phantom) {
                const Overlap overlap =
                    overlapAt(*now_.findBody(fact.a, staticScene_),
                              *now_.findBody(fact.b, staticScene_), 0, progress_);
                event.area = overlap.area;
                event.pixel = overlap.first;
            }
            changes_.push_back({event});
        }
    }

    const TraceBinding& binding_;
    const StaticScene& staticScene_;
    const ReplayOptions& options_;
    const Progress& progress_;
    const Scene& scene_;
    Tick tick_ = 0;
    bool hasBefore_ = false;
    TickState before_;
    TickState now_;
    std::vector<MovingActor> movers_;
    std::vector<BoxIndex::Item> sweptBounds_;
    TickSightTester sight_;
    std::vector<EventChange> changes_;
    ReportedHitChecker hits_{binding_, staticScene_, before_, now_, progress_};
};

} // namespace

TickRangeResult evaluateTicks(const TraceBinding& binding, const StaticScene& staticScene,
                              const ReplayOptions& options, int first, int end,
                              const Progress& progress) {
    const SharedList<TraceTick>& ticks = binding.trace().ticks;
    TickEvaluator evaluator(binding, staticScene, options, progress);
    if (first > 0) {
        const Tick baseline = ticks[first - 1].tick;
        evaluator.beginAfter(
            baseline, first > 1 ? std::optional(std::min(ticks[first - 2].tick + 1, baseline - 1))
                                : std::nullopt);
    }
    for (int index = first; index < end; ++index) {
        // Ticks without rows are all alike, so only the first of each gap is evaluated.
        if (index > 0 && ticks[index].tick > ticks[index - 1].tick + 1)
            evaluator.evaluate(ticks[index - 1].tick + 1);
        evaluator.evaluate(ticks[index].tick);
    }
    return evaluator.takeChanges();
}

} // namespace hitscope
