#include <hitscope/studies/replay/tick_sight.h>

#include <hitscope/sight/cover.h>

namespace hitscope {

Point TickSightTester::findEyePoint(const TickState& tick, int actor) const {
    const PosedActor* posed = tick.find(actor);
    if (posed != nullptr && posed->hasPixels())
        return posed->box.centre();
    if (binding_.toSpriteIndex(actor) < 0)
        return pixelAt(binding_.findPosition(posed != nullptr ? posed->state
                                                              : TraceBinding::ActorState{actor}));
    if (posed == nullptr)
        return staticScene_.staticObstacles.eyePixel({true, actor});
    return Raster(makePosedSprite(*posed), scene_.settings, {}).box().centre();
}

Sprite TickSightTester::makePosedSprite(const PosedActor& posed) const {
    Sprite sprite = posed.spriteFrame->sprite;
    sprite.pose = binding_.computePose(posed.state);
    return sprite;
}

/// Only a piece has a view cone.
bool TickSightTester::isOutsideViewCone(int viewer, const SightLine& line) const {
    if (line.fromSprite >= 0)
        return false;
    const auto& piece = scene_.pieces[viewer - scene_.sprites.size()];
    return piece.view.misses(line.to - line.from) != OutOfView::No;
}

void TickSightTester::addFacts(TickState& tick) {
    if (staticScene_.lines.empty())
        return;
    MovingObstacles moving;
    for (const PosedActor& posed : tick.actors)
        if (posed.hasPixels() && posed.spriteFrame->sprite.isObstacle())
            moving.actors.push_back(&posed);
    staticLineResults_.resize(staticScene_.lines.size());
    for (std::size_t index = 0; index < staticScene_.lines.size(); ++index) {
        progress_.check();
        const auto [from, to] = staticScene_.lines[index];
        const SightLine line{findEyePoint(tick, from), findEyePoint(tick, to),
                             binding_.toSpriteIndex(from), binding_.toSpriteIndex(to)};
        const std::optional<bool> seesPart = scene_.settings.sight == SightTest::Any
                                                 ? seesAnyPixel(tick, from, to, moving)
                                                 : std::nullopt;
        if (seesPart.value_or(false))
            continue;
        if (isOutsideViewCone(from, line)) {
            tick.facts.push_back({EventKind::SightLost, from, to, -1, line.to});
            continue;
        }
        auto& answer = staticLineResults_[index];
        if (!answer || answer->first != line)
            answer.emplace(line, testLine(staticScene_.staticObstacles, line));
        LineResult result = answer->second;
        // Shapes that block sight may reach outside the box.
        const auto mayBlock = [&, from = from, to = to](const PosedActor* obstacle) {
            return obstacle->state.actor != from && obstacle->state.actor != to &&
                   (scene_.settings.sightLayers || line.mayTouchBox(obstacle->box));
        };
        if (std::ranges::any_of(moving.actors, mayBlock))
            addMovingObstacles(result, line, moving);
        if (result.first || seesPart.has_value())
            tick.facts.push_back(
                {EventKind::SightLost, from, to, result.blocker, result.first.value_or(line.to)});
        if (result.verdict() == Verdict::Missed)
            tick.facts.push_back({EventKind::SightMissed, from, to, result.blocker, *result.first});
    }
}

const PreparedScene& TickSightTester::prepare(MovingObstacles& moving) const {
    if (!moving.scene) {
        Scene scene{.settings = scene_.settings};
        for (const PosedActor* obstacle : moving.actors)
            scene.sprites.push_back(makePosedSprite(*obstacle));
        moving.scene.emplace(std::move(scene), binding_.scene().cache());
    }
    return *moving.scene;
}

/// The line with its ends numbered as in the scene of the moving obstacles.
SightLine TickSightTester::toLineAmong(const MovingObstacles& moving, SightLine line) {
    for (int* end : {&line.fromSprite, &line.toSprite}) {
        const auto found = std::ranges::find(
            moving.actors, *end, [](const PosedActor* posed) { return posed->state.actor; });
        *end = static_cast<int>(found - moving.actors.begin());
    }
    return line;
}

ObjectRef TickSightTester::addPosedEnd(Scene& ends, const TickState& tick, int actor) const {
    if (binding_.toSpriteIndex(actor) < 0) {
        Piece piece = scene_.pieces[actor - scene_.sprites.size()];
        piece.position = toVec(findEyePoint(tick, actor));
        ends.pieces.push_back(std::move(piece));
        return {false, ends.pieces.size() - 1};
    }
    const PosedActor* posed = tick.find(actor);
    Sprite sprite = posed != nullptr ? makePosedSprite(*posed) : scene_.sprites[actor];
    sprite.blocksSight = false;
    ends.sprites.push_back(std::move(sprite));
    return {true, ends.sprites.size() - 1};
}

/// Unset for a target that has no size.
std::optional<bool> TickSightTester::seesAnyPixel(const TickState& tick, int from, int to,
                                                  MovingObstacles& moving) const {
    Scene ends{.settings = scene_.settings};
    const ObjectRef eye = addPosedEnd(ends, tick, from);
    const ObjectRef target = addPosedEnd(ends, tick, to);
    const PreparedScene unobstructed(std::move(ends), binding_.scene().cache());
    SightLine line = lineBetween(unobstructed, eye, target);
    if (!line.target)
        return std::nullopt;
    CoverField field = computeCoverField(unobstructed, line);
    if (field.share().total == 0)
        return std::nullopt;
    line.fromSprite = binding_.toSpriteIndex(from);
    line.toSprite = binding_.toSpriteIndex(to);
    field = computeCoverField(staticScene_.staticObstacles, line, std::move(field.seen));
    if (!moving.actors.empty())
        field =
            computeCoverField(prepare(moving), toLineAmong(moving, line), std::move(field.seen));
    return field.share().seen > 0;
}

void TickSightTester::addMovingObstacles(LineResult& result, const SightLine& line,
                                         MovingObstacles& moving) const {
    const LineResult other = testLine(prepare(moving), toLineAmong(moving, line));
    if (!other.first)
        return;
    const auto distanceKey = [&](Point pixel, int blocker) {
        const Point offset = pixel - line.from;
        return std::tuple(std::abs(offset.x) + std::abs(offset.y), std::abs(offset.y),
                          binding_.sceneOrderKey(blocker));
    };
    const int blocker = moving.actors[other.blocker]->state.actor;
    if (!result.first ||
        distanceKey(*other.first, blocker) < distanceKey(*result.first, result.blocker)) {
        result.first = other.first;
        result.blocker = blocker;
    }
    if (other.hit)
        result.hit = other.hit;
}

} // namespace hitscope
