#include <hitscope/studies/replay/tick_sight.h>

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
    std::vector<const PosedActor*> obstacles;
    for (const PosedActor& posed : tick.actors)
        if (posed.hasPixels() && posed.spriteFrame->sprite.isObstacle())
            obstacles.push_back(&posed);
    staticLineResults_.resize(staticScene_.lines.size());
    std::optional<PreparedScene> moving;
    for (std::size_t index = 0; index < staticScene_.lines.size(); ++index) {
        progress_.check();
        const auto [from, to] = staticScene_.lines[index];
        const SightLine line{findEyePoint(tick, from), findEyePoint(tick, to),
                             binding_.toSpriteIndex(from), binding_.toSpriteIndex(to)};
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
        if (std::ranges::any_of(obstacles, mayBlock))
            addMovingObstacles(result, line, obstacles, moving);
        if (result.first)
            tick.facts.push_back({EventKind::SightLost, from, to, result.blocker, *result.first});
        if (result.verdict() == Verdict::Missed)
            tick.facts.push_back({EventKind::SightMissed, from, to, result.blocker, *result.first});
    }
}

/// `moving` is the scene of the obstacles alone, made when a tick first needs it.
void TickSightTester::addMovingObstacles(LineResult& result, const SightLine& line,
                                         const std::vector<const PosedActor*>& obstacles,
                                         std::optional<PreparedScene>& moving) const {
    if (!moving) {
        Scene scene{.settings = scene_.settings};
        for (const PosedActor* obstacle : obstacles)
            scene.sprites.push_back(makePosedSprite(*obstacle));
        moving.emplace(std::move(scene), binding_.scene().cache());
    }
    const auto findObstacleIndex = [&](int actor) {
        const auto found =
            std::ranges::find(obstacles, actor, [](const PosedActor* p) { return p->state.actor; });
        return static_cast<int>(found - obstacles.begin());
    };
    const LineResult other =
        testLine(*moving, {line.from, line.to, findObstacleIndex(line.fromSprite),
                           findObstacleIndex(line.toSprite)});
    if (!other.first)
        return;
    const auto distanceKey = [&](Point pixel, int blocker) {
        const Point offset = pixel - line.from;
        return std::tuple(std::abs(offset.x) + std::abs(offset.y), std::abs(offset.y),
                          binding_.sceneOrderKey(blocker));
    };
    const int blocker = obstacles[other.blocker]->state.actor;
    if (!result.first ||
        distanceKey(*other.first, blocker) < distanceKey(*result.first, result.blocker)) {
        result.first = other.first;
        result.blocker = blocker;
    }
    if (other.hit)
        result.hit = other.hit;
}

} // namespace hitscope
