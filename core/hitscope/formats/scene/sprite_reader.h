#pragma once

#include <hitscope/formats/reading.h>
#include <hitscope/formats/scene/scene_context.h>

namespace hitscope {

/// Reads the items of a scene's "sprites". Sprites that name the same data URI or hitbox file share
/// it.
class SceneSpriteReader {
public:
    explicit SceneSpriteReader(SceneContext& context) : context_(context) {}

    Sprite read(const JsonField& field);

private:
    ArtSource readImageSource(const JsonField& field, Sprite& sprite);
    void readArt(const JsonField& field, Sprite& sprite);
    void readKeysOfFormat2(const JsonField& field, Sprite& sprite);

    SceneContext& context_;
    QHash<QString, EmbeddedArt> embedded_;
    QHash<QString, HitboxSheetPtr> sheets_;
    ReadContext embeddedReading_;
};

} // namespace hitscope
