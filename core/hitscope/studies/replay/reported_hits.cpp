#include <hitscope/studies/replay/reported_hits.h>

#include <hitscope/collision/swept/path.h>
#include <hitscope/collision/swept/shape_path.h>

namespace hitscope {
namespace {

/// A physics engine counts shapes that are up to a pixel apart as touching.
constexpr std::array<Vec2, 4> engineMargins{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};

/// Its shapes count whether they are on or off.
bool hasLayers(const Sprite& sprite) {
    if (const HitboxSheetPtr& sheet = sprite.sheet())
        for (const HitboxFrame& frame : sheet->frames)
            if (!frame.shapes.empty())
                return frame.shapes.front().layers.has_value();
    return false;
}

} // namespace

bool ReportedHitChecker::reportsHitWith(const PosedActor* posed, int actor) const {
    return posed != nullptr && posed->reportsHits() &&
           std::ranges::count(binding_.reportedHits(*posed->state.row), actor) > 0;
}

bool ReportedHitChecker::isReported(const TickState& tick, int a, int b) const {
    return !binding_.trace().hitLists.empty() &&
           (reportsHitWith(tick.find(a), b) || reportsHitWith(tick.find(b), a));
}

bool ReportedHitChecker::isKnownNotToHit(int a, int b) const {
    const auto hasAllHitsLogged = [&](int actor) {
        const PosedActor* posed = now_.find(actor);
        return posed != nullptr && posed->state.hasOwnRow && posed->state.row->areAllHitsLogged;
    };
    return (hasAllHitsLogged(a) || hasAllHitsLogged(b)) && !isReported(now_, a, b);
}

bool ReportedHitChecker::usesPhysics(int a, int b) const {
    if (scene_.settings.test != PairTest::Hitboxes)
        return false;
    const Body* bodyA = now_.findBody(a, staticScene_);
    const Body* bodyB = now_.findBody(b, staticScene_);
    if (bodyA == nullptr || bodyB == nullptr)
        return false;
    const bool hasLayersA = hasLayers(scene_.sprites[binding_.toSpriteIndex(a)]);
    const bool hasLayersB = hasLayers(scene_.sprites[binding_.toSpriteIndex(b)]);
    const bool isTileMapA = bodyA->geometry().tiles != nullptr;
    const bool isTileMapB = bodyB->geometry().tiles != nullptr;
    if (hasLayersA)
        return hasLayersB || isTileMapB;
    return hasLayersB && isTileMapA;
}

/// An engine reports what a sensor detects too, even where other shapes decide the verdict.
bool ReportedHitChecker::engineFindsOverlap(const TickState& tick, int a, int b, Vec2 shift) const {
    const Body* bodyA = tick.findBody(a, staticScene_);
    const Body* bodyB = tick.findBody(b, staticScene_);
    if (bodyA == nullptr || bodyB == nullptr)
        return false;
    const ShapeContact contact = findShapeContact(bodyA->colliderAgainst(*bodyA, 0),
                                                  bodyB->colliderAgainst(*bodyA, 0).shifted(shift));
    return !contact[ShapeRelation::Tested].empty() || !contact[ShapeRelation::Sensing].empty();
}

bool ReportedHitChecker::isWithinEngineMargin(const TickState& tick, int a, int b) const {
    return engineFindsOverlap(tick, a, b, {}) ||
           std::ranges::any_of(engineMargins,
                               [&](Vec2 margin) { return engineFindsOverlap(tick, a, b, margin); });
}

/// Godot moves a character's body only at the end of a step, and so reports overlaps with that body
/// a tick late.
bool ReportedHitChecker::hadEngineContactBefore(int a, int b) const {
    return isWithinEngineMargin(before_, a, b);
}

bool ReportedHitChecker::isRestingContact(int a, int b, bool shapesMeet) const {
    if (!binding_.trace().mentionsHits || !usesPhysics(a, b))
        return false;
    // Of the parts of a level that a body rests on, an engine reports some or none.
    const auto isOfLevel = [&](int actor) {
        return isFixed(scene_.sprites[binding_.toSpriteIndex(actor)]);
    };
    if (!isOfLevel(a) && !isOfLevel(b) && (shapesMeet || !isReported(now_, a, b)))
        return false;
    const Body& bodyA = *now_.findBody(a, staticScene_);
    const Collider colliderA = bodyA.colliderAgainst(bodyA, 0);
    const Collider colliderB = now_.findBody(b, staticScene_)->colliderAgainst(bodyA, 0);
    const bool overlaps = testedShapesMeet(colliderA, colliderB);
    return std::ranges::any_of(engineMargins, [&](Vec2 margin) {
        return testedShapesMeet(colliderA, colliderB.shifted(margin)) != overlaps;
    });
}

void ReportedHitChecker::comparePair(int a, int b, PairTestResults tests, bool isFiltered) {
    if (binding_.trace().hitLists.empty())
        return;
    const auto reportsHits = [&](int actor) {
        const PosedActor* posed = now_.find(actor);
        return posed != nullptr && posed->reportsHits();
    };
    if (!reportsHits(a) && !reportsHits(b))
        return;
    const bool hit = isReported(now_, a, b);
    bool isUnreported = !hit && tests.exact() && !isFiltered;
    if (usesPhysics(a, b)) {
        tests.shapes = tests.shapes || (hit && isWithinEngineMargin(now_, a, b));
        if (hit != tests.shapes && hit == hadEngineContactBefore(a, b))
            return;
        // What an engine's shapes miss is already listed as missed.
        isUnreported = !hit && tests.shapes;
    }
    const auto differs = [hit](bool answer) { return answer != hit ? 1 : 0; };
    fit_ += {1, differs(tests.boxes), differs(tests.sampled == Verdict::Found),
             differs(tests.exact()), differs(tests.shapes)};
    if (isUnreported)
        now_.facts.push_back({EventKind::GameMissed, a, b});
}

bool ReportedHitChecker::isInvented(const PosedActor& posed, int other) {
    const int actor = posed.state.actor;
    if (usesPhysics(actor, other) &&
        (isWithinEngineMargin(now_, actor, other) || hadEngineContactBefore(actor, other)))
        return false;
    const Body* body = now_.findBody(other, staticScene_);
    const bool bothHavePixels = posed.hasPixels() && body != nullptr;
    const bool testsShapes =
        bothHavePixels &&
        comparesShapes(scene_.settings.test, posed.body.geometry(), body->geometry());
    const bool shapesHit = testsShapes && isHit(compareShapes(posed.body, *body, {}, false));
    if (!bothHavePixels || (!shapesHit && sharedBoxAt(posed.body, *body, 0).empty())) {
        // One more case, in which every test differs from the game.
        fit_ += {1, 1, 1, 1, 1};
        return true;
    }
    if (verdictAt(posed.body, *body, 0, 1, progress_) != Verdict::Clear)
        return false;
    // Where the scene's own test sees the hit too, it is already listed as a phantom.
    const bool sceneTestHits = testsShapes ? shapesHit : scene_.settings.test == PairTest::Boxes;
    return !sceneTestHits || !scene_.testsPair(posed.spriteFrame->sprite,
                                               scene_.sprites[binding_.toSpriteIndex(other)]);
}

void ReportedHitChecker::findInventedHits() {
    for (const PosedActor& posed : now_.actors) {
        if (!posed.reportsHits())
            continue;
        const int actor = posed.state.actor;
        for (const int other : binding_.reportedHits(*posed.state.row)) {
            // When each lists the other, count the pair once, for the earlier actor.
            const bool isRepeat = binding_.sceneOrderKey(other) < binding_.sceneOrderKey(actor) &&
                                  reportsHitWith(now_.find(other), actor);
            if (other != actor && !isRepeat && isInvented(posed, other))
                now_.facts.push_back({EventKind::GameInvented, actor, other});
        }
    }
}

} // namespace hitscope
