#include <hitscope/studies/replay/tick_evaluator.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/collision/separation.h>
#include <hitscope/collision/shape_contact.h>
#include <hitscope/collision/swept/path.h>
#include <hitscope/collision/swept/swing.h>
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

/// What each test says of a pair on one tick.
struct PairTestResults {
    bool boxes;
    bool shapes;
    Verdict sampled;

    bool exact() const { return sampled != Verdict::Clear; }
    bool seesHit(PairTest test) const {
        if (test == PairTest::Sampled)
            return sampled == Verdict::Found;
        if (test == PairTest::Boxes)
            return boxes;
        return shapes;
    }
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
        fit_ = {};
    }

    void evaluate(Tick tick) {
        progress_.check();
        std::swap(before_, now_);
        tick_ = tick;
        poseActors();
        evaluatePairs();
        checkReportedHits();
        sight_.addFacts(now_);
        std::ranges::sort(now_.facts, {}, &TickFact::key);
        now_.facts.erase(std::ranges::unique(now_.facts, {}, &TickFact::key).begin(),
                         now_.facts.end());
        reportChanges();
        hasBefore_ = true;
    }

    TickRangeResult takeChanges() { return {std::move(changes_), fit_}; }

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

    bool exists(int actor, const TickState& tick) const {
        return tick.find(actor) != nullptr ||
               (!binding_.isInstance(actor) &&
                binding_.roles()[actor] == TraceBinding::Role::Still);
    }

    /// Null when the actor has no pixels on that tick.
    const Body* findBody(int actor, const TickState& tick) const {
        if (const PosedActor* posed = tick.find(actor))
            return posed->hasPixels() ? &posed->body : nullptr;
        const bool isStill = exists(actor, tick) && binding_.toSpriteIndex(actor) >= 0 &&
                             binding_.findSpriteFrame({actor}).texelMask;
        return isStill ? &staticScene_.bodies[actor] : nullptr;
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
                const Body* body = &staticScene_.bodies[still.id];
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
        const bool byShapes = testsShapes(*a.now, *b.now);
        ShapeAnswer answer = ShapeAnswer::Apart;
        if (byShapes) {
            const Travel travel =
                hasPaths ? computeMove(*b.before, *b.now) - computeMove(*a.before, *a.now)
                         : Travel();
            answer = compareShapes(*a.now, *b.now, travel, sampled != Verdict::Clear);
        }
        const bool shapesHit = answer == ShapeAnswer::Meet || answer == ShapeAnswer::Detected;
        // Under a test of boxes, a level's boxes are those of its tiles.
        const bool areShapesBoxes = byShapes && scene_.settings.test == PairTest::Boxes;
        const PairTestResults tests{areShapesBoxes ? shapesHit : boxesMeet, shapesHit, sampled};
        if (tests.exact())
            now_.facts.push_back({EventKind::Contact, a.actor, b.actor});
        const bool isReported = isHitReported(now_, a.actor, b.actor);
        // Of the parts of a level that a body rests on, an engine reports only some.
        const bool mayRest = isReported || (!binding_.trace().hitLists.empty() &&
                                            (isFixed(*a.sprite) || isFixed(*b.sprite)));
        if (mayRest && !shapesHit && isRestingContact(*a.now, *b.now))
            return;
        if (boxesMeet || shapesHit)
            compareWithReportedHits(a.actor, b.actor, tests, answer == ShapeAnswer::Filtered);

        Verdict verdict = classifyVerdict(tests.seesHit(scene_.settings.test), tests.exact());
        if (answer == ShapeAnswer::Detected || answer == ShapeAnswer::Filtered)
            verdict = answer == ShapeAnswer::Detected ? Verdict::Detected : Verdict::Filtered;
        const bool isTolerated = verdict == Verdict::Phantom && isWithinTolerance(a, b);
        if (const std::optional<EventKind> kind = findEventKind(verdict); kind && !isTolerated)
            now_.facts.push_back({*kind, a.actor, b.actor});

        // Two can only have tunnelled if they are apart on both ticks. For shapes, their path says
        // so.
        if (!hasPaths || verdict == Verdict::Found || verdict == Verdict::Phantom)
            return;
        // A game that reports the hit on either tick tests the path itself.
        if (isReported || isHitReported(before_, a.actor, b.actor))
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

    /// Shapes that have layers are those of a physics engine.
    bool usesPhysics(const Body& a, const Body& b) const {
        const auto hasLayers = [](const Body& body) {
            const auto& shapes = body.geometry().shapes;
            return shapes && !shapes->empty() && shapes->front().layers;
        };
        return scene_.settings.test == PairTest::Hitboxes && (hasLayers(a) || hasLayers(b));
    }

    /// Godot moves a character's body only at the end of a step, so it reports overlaps with that
    /// body a tick late.
    bool hadShapeContactBefore(int a, int b) const {
        const Body* bodyA = findBody(a, before_);
        const Body* bodyB = findBody(b, before_);
        return bodyA != nullptr && bodyB != nullptr &&
               (shapesMeet(*bodyA, *bodyB) || isRestingContact(*bodyA, *bodyB));
    }

    /// A physics engine keeps a body just clear of what stops it, and reports that as a hit.
    bool isRestingContact(const Body& a, const Body& b) const {
        if (!usesPhysics(a, b))
            return false;
        const Collider colliderA = a.colliderAgainst(a, 0);
        const Collider colliderB = b.colliderAgainst(a, 0);
        constexpr std::array<Vec2, 4> margins{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};
        return std::ranges::any_of(margins, [&](Vec2 margin) {
            return testedShapesMeet(colliderA, colliderB.shifted(margin));
        });
    }

    bool testsShapes(const Body& a, const Body& b) const {
        return comparesShapes(scene_.settings.test, a.geometry(), b.geometry());
    }

    static ShapeAnswer compareShapes(const Body& a, const Body& b, Travel travel,
                                     bool pixelsTouch) {
        const Collider colliderA = a.colliderAgainst(a, 0);
        const Collider colliderB = b.colliderAgainst(a, 0);
        return decideShapeAnswer(colliderA, colliderB,
                                 findShapeContact(colliderA, colliderB, travel),
                                 !sharedBoxAt(a, b, 0).empty(), pixelsTouch);
    }

    bool shapesMeet(const Body& a, const Body& b) const {
        if (!testsShapes(a, b))
            return false;
        const ShapeAnswer answer = compareShapes(a, b, {}, false);
        return answer == ShapeAnswer::Meet || answer == ShapeAnswer::Detected;
    }

    /// Compares each test with the game's `hit`, for two actors whose boxes or shapes overlap.
    void compareWithReportedHits(int a, int b, const PairTestResults& tests, bool isFiltered) {
        if (binding_.trace().hitLists.empty())
            return;
        const PosedActor* posedA = now_.find(a);
        const PosedActor* posedB = now_.find(b);
        if ((posedA == nullptr || !posedA->reportsHits()) &&
            (posedB == nullptr || !posedB->reportsHits()))
            return;
        const bool hit = isHitReported(now_, a, b);
        const bool isByEngine = usesPhysics(*findBody(a, now_), *findBody(b, now_));
        if (isByEngine && hit != tests.shapes && hit == hadShapeContactBefore(a, b))
            return;
        const auto differs = [hit](bool answer) { return answer != hit ? 1 : 0; };
        fit_ += {1, differs(tests.boxes), differs(tests.sampled == Verdict::Found),
                 differs(tests.exact()), differs(tests.shapes)};
        // What an engine's shapes miss is already listed as missed.
        if (!hit && (isByEngine ? tests.shapes : tests.exact() && !isFiltered))
            now_.facts.push_back({EventKind::GameMissed, a, b});
    }

    bool isHitReported(const TickState& tick, int a, int b) const {
        return !binding_.trace().hitLists.empty() &&
               (reportsHitWith(tick.find(a), b) || reportsHitWith(tick.find(b), a));
    }

    bool reportsHitWith(const PosedActor* posed, int actor) const {
        return posed != nullptr && posed->reportsHits() &&
               std::ranges::count(binding_.reportedHits(*posed->state.row), actor) > 0;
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

    /// Finds the hits that the game reports between actors that do not touch.
    void checkReportedHits() {
        for (const PosedActor& posed : now_.actors) {
            if (!posed.reportsHits())
                continue;
            const int actor = posed.state.actor;
            for (const int other : binding_.reportedHits(*posed.state.row)) {
                // When each lists the other, count the pair once, for the earlier actor.
                if (other == actor ||
                    (binding_.sceneOrderKey(other) < binding_.sceneOrderKey(actor) &&
                     reportsHitWith(now_.find(other), actor)))
                    continue;
                const Body* body = findBody(other, now_);
                const bool bothHavePixels = posed.hasPixels() && body != nullptr;
                const bool byShapes = bothHavePixels && shapesMeet(posed.body, *body);
                if (bothHavePixels && usesPhysics(posed.body, *body)) {
                    const bool isResting = !byShapes && isRestingContact(posed.body, *body);
                    if (isResting)
                        fit_ += {1, 1, 1, 1, 0};
                    if (byShapes || isResting || hadShapeContactBefore(actor, other))
                        continue;
                }
                const bool apart =
                    !bothHavePixels || (!byShapes && sharedBoxAt(posed.body, *body, 0).empty());
                const TickFact invented{EventKind::GameInvented, actor, other};
                if (apart) {
                    // One more case, in which every test differs from the game.
                    fit_ += {1, 1, 1, 1, 1};
                    now_.facts.push_back(invented);
                    continue;
                }
                if (verdictAt(posed.body, *body, 0, 1, progress_) != Verdict::Clear)
                    continue;
                // Where the scene's own test sees the hit too, it is already listed as a phantom.
                const bool sceneTestHits = testsShapes(posed.body, *body)
                                               ? byShapes
                                               : scene_.settings.test == PairTest::Boxes;
                const bool isPhantom =
                    sceneTestHits &&
                    scene_.testsPair(posed.spriteFrame->sprite,
                                     scene_.sprites[binding_.toSpriteIndex(other)]);
                if (!isPhantom)
                    now_.facts.push_back(invented);
            }
        }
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
                event.absent = !exists(fact.b, now_);
            } else if (fact.kind != EventKind::Phantom) {
                const Overlap overlap =
                    overlapAt(*findBody(fact.a, now_), *findBody(fact.b, now_), 0, progress_);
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
    GameFit fit_;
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
