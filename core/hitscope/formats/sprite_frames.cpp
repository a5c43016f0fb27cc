#include <hitscope/formats/sprite_frames.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/scene/frames.h>

#include <numeric>
#include <set>

namespace hitscope {
namespace {

std::set<int> findAnimationFrames(const Art& art, int shown, const QString& animation) {
    if (std::set<int> named = collectFramesInAnimation(art, animation);
        !animation.isEmpty() && !named.empty())
        return named;
    const auto played = std::ranges::find_if(art.animations, [&](const Animation& one) {
        return std::ranges::count(one.frames, shown) > 0;
    });
    std::vector<int> all(art.frames.size());
    std::iota(all.begin(), all.end(), 0);
    const std::vector<int>& frames = played != art.animations.end() ? played->frames : all;
    return {frames.begin(), frames.end()};
}

} // namespace

void showFrame(Sprite& sprite, ArtLibrary& library, int frame, const Progress& progress) {
    auto& file = std::get<FileArt>(sprite.art);
    const auto art = library.art(file, progress);
    const QString name = art->frames.at(frame).name;
    sprite.pose.origin =
        computeOriginOnFrame(*art, frame, findFrame(*art, file.frame), sprite.pose.origin);
    file.frame = name;
    sprite.setLoaded(library.load(sprite, progress));
}

Sprite copyWithFrame(Sprite sprite, ArtLibrary& library, int frame, const Progress& progress) {
    showFrame(sprite, library, frame, progress);
    if (sprite.loaded.failure)
        throw InputError(*sprite.loaded.failure);
    return sprite;
}

SpriteFrames shownFrame(const PreparedScene& scene, int sprite) {
    const auto* file = std::get_if<FileArt>(&scene.scene().sprites[sprite].art);
    return {sprite, {scene.rasters()[sprite]}, {file != nullptr ? file->frame : QString()}};
}

QStringList listAnimationNames(const Sprite& sprite, ArtLibrary& library) {
    QStringList names;
    if (const auto* file = std::get_if<FileArt>(&sprite.art);
        file != nullptr && !sprite.loaded.failure) {
        const auto art = library.art(*file);
        for (const Animation& animation : art->animations)
            names << animation.name;
    }
    return names;
}

SpriteFrames animatedFrames(const PreparedScene& scene, int sprite, ArtLibrary& library,
                            const QString& animation, const Progress& progress) {
    const Sprite& own = scene.scene().sprites[sprite];
    const auto* file = std::get_if<FileArt>(&own.art);
    if (file == nullptr)
        return shownFrame(scene, sprite);
    const auto art = library.art(*file, progress);
    SpriteFrames frames{.sprite = sprite};
    for (const int index : findAnimationFrames(*art, frameIndex(*art, file->frame), animation)) {
        progress.check();
        const QString& name = art->frames[index].name;
        const Sprite posed = copyWithFrame(own, library, index, progress);
        if (const QString cause = describeBrokenLimit(posed); !cause.isEmpty())
            throw InputError(file->file.path, "frame " + inQuotes(name), cause);
        frames.rasters.emplace_back(posed, scene.settings(), scene.cache());
        frames.names << name;
    }
    return frames;
}

} // namespace hitscope
