#pragma once

#include <hitscope/formats/hitboxes/own_shapes.h>

/// The JSON that PhysicsEditor exports for Phaser's Matter physics.
namespace hitscope::physics_editor {

/// By name, in the file's order.
std::vector<std::pair<QString, JsonField>> bodiesOf(const JsonField& root);
/// For each of the body's fixtures. Convex parts that make one polygon come back as that.
std::vector<Hitboxes> fixtureShapes(const JsonField& body, OwnShapes& shapes, Reading& reading);

} // namespace hitscope::physics_editor
