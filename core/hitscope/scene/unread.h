#pragma once

#include <hitscope/scene/scene.h>

/// What of a scene's files could not be read. An answer that depends on it is undecided.
namespace hitscope {

/// Null when the sprite's art was read, or when plain cells stand in for the tiles of a backdrop.
const Problem* unreadArt(const Sprite& sprite);
/// Null when all of the sprite's shapes were read, and those of the engine's file that they were
/// copied from.
const Problem* unreadShapes(const Sprite& sprite);
/// The first of those two that a test under these settings depends on.
const Problem* unreadInput(const Sprite& sprite, const Settings& settings);
/// The first part of the level on which questions of this kind depend, or null.
const Problem* unreadLevelPart(const Scene& scene, Question question);

/// "the level town.tmx could not be read whole". Empty when there is no such part.
QString whyLevelIsUntestable(const Scene& scene, Question question);
/// "the art of hero could not be read". Empty when a test of this sprite has all that it needs.
QString whyUntestable(const Scene& scene, const Sprite& sprite, Question question);
/// The same for a question about all the obstacles, or about all the colliders.
QString whyUntestable(const Scene& scene, Question question);

} // namespace hitscope
