#pragma once

#include <hitscope/scene/scene.h>

/// Which sprites are worth offering as the body of a walk.
namespace hitscope {

/// The ids of the colliders that are not fixed or are named as a player, and of the sprites that
/// have been walked before.
QStringList listWalkBodies(const Scene& scene);
/// The one that is most likely the player; empty when there is none.
QString guessWalkBody(const Scene& scene);
bool hasFixedCollider(const Scene& scene);
bool hasBodyAndLevel(const Scene& scene);

} // namespace hitscope
