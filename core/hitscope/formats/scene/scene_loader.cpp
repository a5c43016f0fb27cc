#include <hitscope/formats/scene_file.h>

#include <hitscope/base/error_context.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/scene/scene_reader.h>
#include <hitscope/io/files.h>
#include <hitscope/scene/unread.h>

#include <hitscope/formats/scene/scale_key.h>
#include <set>

namespace hitscope {
namespace {

QString describeUnusableArt(const Sprite& sprite) {
    return "the art of " + inQuotes(sprite.id) +
           " cannot be used: " + sprite.loaded.failure->text();
}

void noteUnreadLevel(Scene& scene, ArtLibrary& library, Problems& problems) {
    scene.unreadLevelParts = library.unreadLevelParts(scene);
    for (const UnreadLevelPart& part : scene.unreadLevelParts)
        problems.push_back(part.problem);
}

LoadedScene loadSceneArt(SceneValues values, const QString& path, ArtLibrary& library,
                         const Progress& progress) {
    LoadedScene loaded{std::move(values.scene), std::move(values.warnings)};
    withFileInErrors(path, [&] { library.read(loaded.scene, progress); });
    std::set<QString> failures;
    for (int index = 0; index < loaded.scene.sprites.size(); ++index) {
        progress.check();
        Sprite& sprite = loaded.scene.sprites.edit(index);
        const SpritePlace place = values.places[index];
        sprite.hitboxes = library.sheets().current(sprite.hitboxes);
        if (!sprite.loaded.failure) {
            LoadedArt art = library.load(sprite, progress);
            sprite.fileScale.isIgnored = ignoresFileScale(sprite, art, values.format);
            sprite.setLoaded(std::move(art));
        }
        if (unreadArt(sprite) != nullptr && failures.size() < maxSceneMessages &&
            failures.insert(sprite.loaded.failure->text()).second)
            loaded.problems.push_back(
                {Severity::Error, path, place.text(), describeUnusableArt(sprite)});
        if (const QString cause = describeBrokenLimit(sprite); !cause.isEmpty())
            throw InputError(path, place.text(),
                             "the sprite " + inQuotes(sprite.id) + " cannot be placed: " + cause);
    }
    noteUnreadLevel(loaded.scene, library, loaded.problems);
    std::ranges::copy(library.warnings(loaded.scene), std::back_inserter(loaded.problems));
    return loaded;
}

} // namespace

LoadedScene parseScene(const QByteArray& bytes, const QString& path, ArtLibrary& library,
                       const Progress& progress) {
    try {
        return loadSceneArt(readSceneValues(bytes, path), path, library, progress);
    } catch (const InputError&) {
        refuseOtherKind(bytes, path, FileKind::Scene);
        throw;
    }
}

LoadedScene parseScene(const QByteArray& bytes, const QString& path, const Progress& progress) {
    ArtLibrary library;
    return parseScene(bytes, path, library, progress);
}

LoadedScene loadScene(const QString& path, ArtLibrary& library, const Progress& progress) {
    QByteArray bytes = readFile(path);
    try {
        return loadSceneArt(readSceneValues(std::move(bytes), path), path, library, progress);
    } catch (const InputError&) {
        refuseOtherKind(peekAtFile(path), path, FileKind::Scene);
        throw;
    }
}

LoadedScene loadScene(const QString& path, const Progress& progress) {
    ArtLibrary library;
    return loadScene(path, library, progress);
}

LoadedScene loadArt(Scene scene, const Progress& progress) {
    ArtLibrary library;
    library.read(scene, progress);
    Problems problems;
    for (int index = 0; index < scene.sprites.size(); ++index) {
        Sprite& sprite = scene.sprites.edit(index);
        sprite.hitboxes = library.sheets().current(sprite.hitboxes);
        // A sprite with no source may have been given its picture by hand.
        if (sprite.art.index() != 0)
            sprite.setLoaded(library.load(sprite, progress));
        if (unreadArt(sprite) != nullptr)
            problems.push_back({.cause = describeUnusableArt(sprite)});
    }
    noteUnreadLevel(scene, library, problems);
    const Problems warnings = library.warnings(scene);
    problems.insert(problems.begin(), warnings.begin(), warnings.end());
    return {std::move(scene), std::move(problems)};
}

} // namespace hitscope
