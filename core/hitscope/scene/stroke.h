#pragma once

#include <hitscope/scene/scene.h>

/// Painting on sprites. The result is embedded in the scene, so no art file is ever written.
/// Each function changes the sprite's sources; its art must then be loaded again.
namespace hitscope {

struct Stroke {
    /// In the world.
    std::vector<Vec2> points{};
    int width = 1;

    /// A box that holds every pixel it touches.
    Box reach() const;
    /// As a wall that lies on whole pixels.
    PositionedShape shape() const;
};

/// Whether the sprite's pixels belong to the scene itself and lie one to one on the world's.
bool isDrawing(const Sprite& sprite);
/// Adds the stroke to a drawing, or to a sprite with no art yet. The drawing grows to hold it.
void drawOn(Sprite& drawing, const Stroke& stroke);
/// Makes the texels under the stroke solid or clear in the mask of the frame shown. False when
/// nothing changed.
bool paintMask(Sprite& sprite, const Stroke& stroke, bool solid);
/// Rubs out art that belongs to the scene, and otherwise clears the mask. False when nothing
/// changed.
bool erase(Sprite& sprite, const Stroke& stroke);

} // namespace hitscope
