#pragma once

#include <hitscope/scene/scene.h>

/// A board is made of modules: pictures that lie edge to edge, and carry what is put on them.
namespace hitscope {

/// Whether it has a level's box, a grid or a module.
inline bool hasBoard(const Scene& scene) {
    return scene.board != Board() || std::ranges::any_of(scene.sprites, isModule);
}

/// Whether a picture is surely a map and no sprite: large, and with no transparency.
bool looksLikeMap(const Sprite& sprite);
/// It becomes a backdrop, or with an obstacle rule an obstacle that is tested against neither walls
/// nor other modules.
void makeModule(Scene& scene, int sprite, std::shared_ptr<const ObstacleRule> rule = nullptr);

/// A backdrop that has been given a colour key or cut into frames is a sprite after all.
void leaveBoardIfCutOut(Sprite& sprite);

/// The lowest and the highest corner of the box round the sprite's frame, in the world.
std::pair<Vec2, Vec2> computeFrameBounds(const Sprite& sprite);
/// What to add to `move` so that the modules with these ids meet another edge to edge, or line up
/// with one that they meet, where they come within `reach` of it.
Vec2 computeModuleSnap(const Scene& scene, const QStringList& moved, Vec2 move, double reach);

/// Completes an edit. Objects on a module that has moved move with it. An object that is new, or
/// was itself moved, is attached to the module under it.
void updateModuleAttachments(const Scene& before, Scene& after);

} // namespace hitscope
