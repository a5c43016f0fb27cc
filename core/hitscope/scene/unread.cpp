#include <hitscope/scene/unread.h>

#include <QFileInfo>

namespace hitscope {

const Problem* unreadArt(const Sprite& sprite) {
    const bool isBackdropStandIn = sprite.loaded.picture && !sprite.collides && !sprite.blocksSight;
    return isBackdropStandIn ? nullptr : sprite.loaded.failure.get();
}

const Problem* unreadShapes(const Sprite& sprite) {
    const HitboxSheetPtr& engine = sprite.loaded.engineShapes;
    if (engine && engine->failure)
        return &*engine->failure;
    if (engine && engine->unreadShapes)
        return &*engine->unreadShapes;
    const Art* art = sprite.hitboxes ? nullptr : sprite.loaded.art.get();
    if (art != nullptr && art->unreadShapes)
        return &*art->unreadShapes;
    // A level is tested as it is saved, with no animation playing.
    if (art != nullptr && art->unreadAnimations && sprite.source.empty())
        return &*art->unreadAnimations;
    return nullptr;
}

const Problem* unreadInput(const Sprite& sprite, const Settings& settings) {
    if (const Problem* art = unreadArt(sprite))
        return art;
    return settings.test == PairTest::Hitboxes && sprite.collides ? unreadShapes(sprite) : nullptr;
}

const Problem* unreadLevelPart(const Scene& scene, Question question) {
    for (const UnreadLevelPart& part : scene.unreadLevelParts)
        if (scene.import && (question == Question::Touch ? part.collides : part.blocksSight))
            return &part.problem;
    return nullptr;
}

QString whyLevelIsUntestable(const Scene& scene, Question question) {
    if (unreadLevelPart(scene, question) == nullptr)
        return {};
    return "the level " + QFileInfo(scene.import->file.path).fileName() +
           " could not be read whole";
}

QString whyUntestable(const Scene& scene, const Sprite& sprite, Question question) {
    const bool isTouch = question == Question::Touch;
    const Problem* artFailure = isTouch ? sprite.loaded.failure.get() : unreadArt(sprite);
    if (artFailure != nullptr)
        return "the art of " + sprite.id + " could not be read";
    if (isTouch && unreadInput(sprite, scene.settings) != nullptr)
        return "the shapes of " + sprite.id + " could not be read";
    return sprite.source.empty() ? QString() : whyLevelIsUntestable(scene, question);
}

QString whyUntestable(const Scene& scene, Question question) {
    for (const Sprite& sprite : scene.sprites) {
        const bool takesPart =
            question == Question::Touch ? sprite.isCollider() : sprite.isObstacle();
        if (!takesPart)
            continue;
        if (QString cause = whyUntestable(scene, sprite, question); !cause.isEmpty())
            return cause;
    }
    return whyLevelIsUntestable(scene, question);
}

} // namespace hitscope
