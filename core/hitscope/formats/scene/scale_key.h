#pragma once

#include <hitscope/scene/scene.h>

/// A sprite's "scale" in a scene file. In format 3 it multiplies the scale in its art's file. In
/// older formats it does so only while it is 1 or -1, and any other is the sprite's whole scale.
namespace hitscope {

/// For a sprite as it was read, and the art that it is about to be given.
bool ignoresFileScale(const Sprite& sprite, const LoadedArt& art, int format);
bool needsScaleOfFormat3(const Sprite& sprite);
Vec2 computeSavedScale(const Sprite& sprite, int format);

} // namespace hitscope
