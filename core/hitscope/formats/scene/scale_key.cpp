#include <hitscope/formats/scene/scale_key.h>

#include <hitscope/geometry/rings.h>

namespace hitscope {
namespace {

/// A flip that the file has too was typed to match the game, and must not be applied twice.
bool isTypedSize(Vec2 scale, Vec2 fileScale) {
    const auto isTyped = [](double own, double file) {
        return std::abs(own) != 1 || (own < 0 && file < 0);
    };
    return isTyped(scale.x, fileScale.x) || isTyped(scale.y, fileScale.y);
}

Vec2 findFileScale(const Sprite& sprite) {
    return isFromFile(sprite.art) ? sprite.loaded.fileScale() : Vec2{1, 1};
}

Vec2 divideScale(Vec2 scale, Vec2 by) {
    return by == Vec2{1, 1} ? scale : snapped({scale.x / by.x, scale.y / by.y}, 1e12);
}

} // namespace

bool ignoresFileScale(const Sprite& sprite, const LoadedArt& art, int format) {
    const bool hasFileScale = art.fileScale() != Vec2{1, 1} || art.failure;
    return format < 3 && hasFileScale && isTypedSize(sprite.pose.scale, art.fileScale());
}

bool needsScaleOfFormat3(const Sprite& sprite) {
    const Vec2 fileScale = findFileScale(sprite);
    return fileScale != Vec2{1, 1} &&
           isTypedSize(computeSavedScale(sprite, 2), fileScale) != sprite.fileScale.isIgnored;
}

Vec2 computeSavedScale(const Sprite& sprite, int format) {
    const bool mustFactorOut = format >= 3 && sprite.fileScale.isIgnored;
    return divideScale(sprite.pose.scale,
                       mustFactorOut ? findFileScale(sprite) : sprite.fileScale.applied);
}

} // namespace hitscope
