#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/raster/prepared_scene.h>

namespace hitscope {

class ArtLibrary;

/// One sprite, placed once for each of some frames.
struct SpriteFrames {
    int sprite = 0;
    std::vector<Raster> rasters{};
    /// One for each raster. The name is empty for art that has no frames.
    QStringList names{};
};

/// Loads another frame of the sprite's art, which is a FileArt. An origin that was the old frame's
/// pivot becomes the new one's. Throws InputError when the file cannot be read; a mask that cannot
/// gives a `failure`.
void showFrame(Sprite& sprite, ArtLibrary& library, int frame, const Progress& progress = {});
/// The same for a copy, and a failure is thrown.
Sprite copyWithFrame(Sprite sprite, ArtLibrary& library, int frame, const Progress& progress = {});

/// Only the frame that the sprite shows now.
SpriteFrames shownFrame(const PreparedScene& scene, int sprite);
/// The names of the animations in the sprite's art file.
QStringList listAnimationNames(const Sprite& sprite, ArtLibrary& library);
/// Each frame of the animation once. Without that animation: the first that holds the sprite's
/// frame, and failing that every frame of its file. Throws InputError when the art cannot be read.
SpriteFrames animatedFrames(const PreparedScene& scene, int sprite, ArtLibrary& library,
                            const QString& animation = {}, const Progress& progress = {});

} // namespace hitscope
