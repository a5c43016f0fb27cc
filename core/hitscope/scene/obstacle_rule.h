#pragma once

#include <hitscope/pixel/bitmap.h>
#include <hitscope/scene/scene.h>

namespace hitscope {

/// Whether its art is an image. Shapes and tile layers have other ways to be solid.
inline bool takesObstacleRule(const Sprite& sprite) {
    return sprite.loaded.picture && (std::holds_alternative<FileArt>(sprite.art) ||
                                     std::holds_alternative<EmbeddedArt>(sprite.art) ||
                                     (std::holds_alternative<LayerArt>(sprite.art) &&
                                      sprite.loaded.picture->whole() != nullptr));
}

/// A texel that is more than half transparent is never an obstacle, inverted or not.
Bitmap findObstacleTexels(const Picture& art, const ObstacleRule& rule);
/// The colours of `art`, opaque where the rule finds obstacles. They are found when they are first
/// read.
PicturePtr withObstacleRule(PicturePtr art, const ObstacleRule& rule);
/// The level that best separates the pictures' dark texels from their light ones, by Otsu's method.
int computeOtsuThreshold(const std::vector<PicturePtr>& pictures);

} // namespace hitscope
