#include <hitscope/studies/walk/walk_bodies.h>

namespace hitscope {
namespace {

bool wasWalked(const Sprite& sprite) {
    return sprite.physics.movement != Movement();
}

bool isNamedAsPlayer(const QString& id) {
    // In a node path, only the last name is the object's own.
    const QString name = id.section('/', -1);
    return name.contains("player", Qt::CaseInsensitive) ||
           name.contains("hero", Qt::CaseInsensitive);
}

bool isLikelyBody(const Sprite& sprite) {
    if (wasWalked(sprite) ||
        (sprite.isCollider() && !isLevelLayer(sprite) && isNamedAsPlayer(sprite.id)))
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
    const auto named = std::ranges::find_if(ids, isNamedAsPlayer);
    return named != ids.end() ? *named : ids.value(0);
}

bool hasFixedCollider(const Scene& scene) {
    return std::ranges::any_of(
        scene.sprites, [](const Sprite& sprite) { return sprite.isCollider() && isFixed(sprite); });
}

bool hasBodyAndLevel(const Scene& scene) {
    return hasFixedCollider(scene) && std::ranges::any_of(scene.sprites, isLikelyBody);
}

} // namespace hitscope
