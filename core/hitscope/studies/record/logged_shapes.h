#pragma once

#include <hitscope/studies/record/game_log.h>

namespace hitscope {

/// [x axis, y axis, origin], as six numbers. Absent, it changes nothing.
Affine readLoggedTransform(const JsonField& field);

/// The shapes of a look in a Godot game's log. One that cannot be tested gives a warning.
Hitboxes readLoggedShapes(const JsonField& look, Engine engine, ReadContext& reading);

} // namespace hitscope
