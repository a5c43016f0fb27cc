#pragma once

#include <hitscope/scene/edits.h>
#include <hitscope/scene/walls.h>

namespace hitscope::test {

/// Walls of 2 px along these paths, tested by the exact line. They are called "wall", "wall 2" and
/// so on.
inline Scene wallsAlong(const std::vector<std::vector<Vec2>>& paths, const Board& board = {}) {
    Scene scene{.settings = {.sight = SightTest::Exact}, .board = board};
    for (const std::vector<Vec2>& path : paths)
        addObstacle(scene, makeWallSprite(path), "wall");
    return scene;
}

/// A room from (100, 100) to (400, 400), with a hole in its top wall from x = 200 on.
inline std::vector<Vec2> roomWithHole(double width) {
    return {{200, 100}, {100, 100}, {100, 400}, {400, 400}, {400, 100}, {200 + width, 100}};
}

} // namespace hitscope::test
