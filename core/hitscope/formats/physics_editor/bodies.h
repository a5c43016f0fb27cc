#pragma once

#include <hitscope/formats/hitboxes/own_shapes.h>

/// The JSON that PhysicsEditor exports for Phaser's Matter physics.
namespace hitscope::physics_editor {

/// By name, in the file's order.
std::vector<std::pair<QString, JsonField>> listBodies(const JsonField& root);
/// The shapes of each of the body's fixtures. Convex parts that form one polygon are merged.
std::vector<Hitboxes> readFixtureShapes(const JsonField& body, ShapeCollector& shapes,
                                        ReadContext& reading);

CollisionLayers readCollisionFilter(const JsonField& body);
bool isDefaultFilter(const CollisionLayers& filter);

} // namespace hitscope::physics_editor
