#pragma once

#include <hitscope/scene/scene.h>

namespace hitscope {

/// The most warnings about a scene's unknown keys, and about its unusable art. Nobody reads more,
/// and finding a key's place searches the file.
constexpr std::size_t maxSceneMessages = 100;

struct SpritePlace {
    int line = 0;
    /// The index within its "sprites" list. A merged file may have two such lists.
    int index = 0;

    QString text() const { return QString("line %1, sprites[%2]").arg(line).arg(index); }
};

/// What a scene file says, before any file that it names is read.
struct SceneValues {
    Scene scene{};
    Problems warnings{};
    /// One for each sprite.
    std::vector<SpritePlace> places{};
    int format = 1;
};

/// The bytes and their tree may both be large, so neither is kept. Throws InputError.
SceneValues readSceneValues(QByteArray bytes, const QString& path);

} // namespace hitscope
