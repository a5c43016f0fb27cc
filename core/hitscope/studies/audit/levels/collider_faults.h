#pragma once

#include <hitscope/studies/audit/levels/level_contents.h>
#include <hitscope/studies/audit/levels/level_finding.h>

/// The faults in a level's colliders. docs/audit.md has the rules.
namespace hitscope {

/// Tiles that stand in a wall or a floor, look like their neighbours and have no collider.
std::vector<LevelFault> findMissingColliders(const LevelContents& level, const Progress& progress);
/// Colliders where nothing is drawn.
std::vector<LevelFault> findInvisibleColliders(const LevelContents& level,
                                               const Progress& progress);
/// Tile shapes that are a little out of line with those that they adjoin.
std::vector<LevelFault> findSeams(const LevelContents& level, const Progress& progress);
/// Bodies and spawn points that start inside a wall.
std::vector<LevelFault> findEmbeddedBodies(const LevelContents& level, const Progress& progress);

} // namespace hitscope
