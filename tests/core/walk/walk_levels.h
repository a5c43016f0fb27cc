#pragma once

#include <support/scenes.h>

#include <hitscope/collision/walk/walk.h>
#include <hitscope/studies/walk/walk_study.h>

namespace hitscope::test {

inline HitShape rectShape(double x, double y, double width, double height) {
    return {HitShapeKind::Rect, {x, y, width, height}};
}

/// A scene that tests hitboxes: the sprite "hero" with the body, and "level" with the solids.
inline Scene makeWalkScene(const HitShape& body, Vec2 start, const Hitboxes& solids, Box map = {},
                           const Movement& movement = {}) {
    Scene scene{.settings = {.test = PairTest::Hitboxes}};
    Sprite hero = withShapes(makeTestSprite("hero", {"#"}, start), {{body}});
    hero.physics.movement = movement;
    Sprite level = withShapes(makeTestSprite("level", {"#"}), solids);
    level.physics.fixed = true;
    scene.sprites = {hero, level};
    if (!map.empty())
        scene.board.box = map;
    return scene;
}

/// "#" is a solid cell, and "-" a one-way platform at its top.
inline Hitboxes drawCells(const QStringList& rows, double side, Vec2 corner = {}) {
    Hitboxes cells;
    for (int y = 0; y < rows.size(); ++y)
        for (int x = 0; x < rows[y].size(); ++x) {
            const Vec2 at = corner + toVec({x, y}) * side;
            if (rows[y][x] == '#')
                cells.push_back({rectShape(at.x, at.y, side, side)});
            else if (rows[y][x] == '-')
                cells.push_back({.shape = rectShape(at.x, at.y, side, 2), .oneWay = Vec2{0, 1}});
        }
    return cells;
}

inline StudyResult runWalkStudy(const Scene& scene, const Options& options = {}) {
    return walkStudy().run({PreparedScene(scene), {"hero"}, options}, {});
}

inline WalkResults findWalkResults(const Scene& scene) {
    return runWalkStudy(scene).details<WalkDetails>()->results;
}

/// One to a line.
inline QString listWalkSentences(const Scene& scene) {
    QStringList sentences;
    runWalkStudy(scene).findings.forEach([&](const Finding& each) { sentences << each.sentence; });
    return sentences.join('\n');
}

inline bool reachesPosition(const Walk& walk, Point world) {
    return walk.reached().get(world - walk.space().area.topLeft());
}

} // namespace hitscope::test
