#include <hitscope/studies/walk/walk_bodies.h>

namespace hitscope {
namespace {

bool wasWalked(const Sprite& sprite) {
    return sprite.physics.movement != Movement();
}

bool isLikelyBody(const Sprite& sprite) {
    if (wasWalked(sprite))
        return true;
    if (!sprite.isCollider() || isFixed(sprite) || sprite.physics.filter.isSensor)
        return false;
    const auto shapes = sprite.shapes();
    const auto isSensor = [](const Hitbox& shape) { return shape.role == HitboxRole::Sensor; };
    return !shapes || !std::ranges::all_of(*shapes, isSensor);
}

} // namespace

QStringList listWalkBodies(const Scene& scene) {
    QStringList ids;
    for (const Sprite& sprite : scene.sprites)
        if (isLikelyBody(sprite))
            ids << sprite.id;
    return ids;
}

QString guessWalkBody(const Scene& scene) {
    if (const auto walked = std::ranges::find_if(scene.sprites, wasWalked);
        walked != scene.sprites.end())
        return walked->id;
    const QStringList ids = listWalkBodies(scene);
    for (const char* name : {"player", "hero"})
        if (const QStringList named = ids.filter(name, Qt::CaseInsensitive); !named.isEmpty())
            return named.front();
    return ids.value(0);
}

bool hasBodyAndLevel(const Scene& scene) {
    const auto isSolid = [](const Sprite& sprite) {
        return sprite.isCollider() && isFixed(sprite);
    };
    return std::ranges::any_of(scene.sprites, isSolid) &&
           std::ranges::any_of(scene.sprites, isLikelyBody);
}

} // namespace hitscope
