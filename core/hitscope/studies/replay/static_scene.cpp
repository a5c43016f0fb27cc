#include <hitscope/studies/replay/static_scene.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/collision/pair.h>

namespace hitscope {
namespace {

std::vector<std::pair<int, int>> collectActorSightLines(const TraceBinding& binding) {
    const Scene& scene = binding.scene().scene();
    std::vector<std::pair<int, int>> lines;
    if (std::ranges::none_of(scene.sprites, &Sprite::isObstacle))
        return lines;
    if (scene.lineCount() > limits::lines)
        throw InputError(
            {}, {}, "the scene has more than the limit of " + counted(limits::lines, "sight line"));
    for (const Line& line : scene.allLines()) {
        const int from = binding.toActor(binding.scene().object(line.from));
        const int to = binding.toActor(binding.scene().object(line.to));
        if (binding.roles()[from] != TraceBinding::Role::Template &&
            binding.roles()[to] != TraceBinding::Role::Template)
            lines.emplace_back(from, to);
    }
    std::ranges::sort(lines);
    lines.erase(std::ranges::unique(lines).begin(), lines.end());
    return lines;
}

} // namespace

StaticScene::StaticScene(const TraceBinding& binding, const Progress& progress)
    : lines(collectActorSightLines(binding)) {
    const Scene& scene = binding.scene().scene();
    Scene still = scene;
    std::vector<BoxIndex::Item> boxes;
    bodies.resize(scene.sprites.size());
    for (int index = 0; index < scene.sprites.size(); ++index) {
        const auto& [sprite, texelMask, geometry] = binding.findSpriteFrame({index});
        if (binding.roles()[index] != TraceBinding::Role::Still) {
            still.sprites.edit(index).blocksSight = false;
        } else if (texelMask) {
            bodies[index] = Body(*texelMask, sprite.pose, {}, scene.settings.engine, &geometry);
            if (sprite.isCollider())
                boxes.push_back({bodies[index]->sweptBoxWithHitboxes(0, 0), index});
        }
    }
    staticObstacles = binding.scene().updated(std::move(still));
    colliders = BoxIndex(std::move(boxes));

    int pairs = 0;
    colliders.forEachMeeting(colliders.bounds(), [&](const BoxIndex::Item& a) {
        progress.check();
        colliders.forEachMeeting(
            a.box.grown(pairReach(scene.settings.engine)), [&](const BoxIndex::Item& b) {
                if (b.id <= a.id || !scene.testsPair(scene.sprites[a.id], scene.sprites[b.id]))
                    return;
                ++pairs;
                if (pairs > limits::pairs)
                    throw InputError({}, {},
                                     "the scene has more than the limit of " +
                                         counted(limits::pairs, "pair"));
                const PairResult result =
                    testPairWithSettings(staticObstacles.rasters()[a.id],
                                         staticObstacles.rasters()[b.id], scene.settings, progress);
                const auto add = [&](EventKind kind) {
                    permanentEvents.push_back({.kind = kind,
                                               .a = a.id,
                                               .b = b.id,
                                               .area = result.area,
                                               .pixel = result.first.value_or(Point())});
                };
                if (result.first)
                    add(EventKind::Contact);
                if (const std::optional<EventKind> kind = findEventKind(result.verdict()))
                    add(*kind);
            });
    });
}

} // namespace hitscope
