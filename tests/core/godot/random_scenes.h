#pragma once

#include <support/scenes.h>

/// Made-up scenes for a version of Godot, with single quotes for double ones. They show art.png,
/// which is 64×16 px.
namespace hitscope::test {

/// Its AnimationPlayer has "a" and "b", of four frames of 0.1 s, whose tracks change its shapes.
QString makeRandomCharacter(Dice& dice, int version);
/// A tile map of any layout, with flipped tiles, within about 100 px of (0, 0).
QString makeRandomTileLevel(Dice& dice, int version);

} // namespace hitscope::test
