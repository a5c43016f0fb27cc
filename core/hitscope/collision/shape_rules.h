#pragma once

#include <hitscope/collision/collider.h>

/// Which shapes the game tests against each other: by their layers, or else by their roles.
namespace hitscope {

enum class ShapeRelation {
    /// Tested, and neither is a sensor.
    Tested,
    Sensing,
    FilteredByLayers,
    /// Tested, but one is one-way and lets the other through.
    PassesOneWay,
    FilteredByRoles,
};

/// Whether it only detects, and neither blocks nor is blocked.
bool isArea(HitboxRole role, const CollisionLayers& layers);
/// Whether it is the shape of a body, and no area.
bool isBlockingShape(const PlacedHitbox& part);

/// Why a shape is not stopped by another or does not detect it, by their layers.
enum class LayerRefusal {
    None,
    /// A body detects no area, and a static one is not stopped by one that moves.
    BodyTypeExcludes,
    MaskLacksLayer,
    /// Where both must scan each other.
    OtherMaskLacksLayer,
    SameGroup,
    NotMonitoring,
    OtherNotMonitorable,
    /// An area that is not monitorable misses static bodies.
    NotMonitorable,
};

/// Both have layers.
LayerRefusal findLayerRefusal(const PlacedHitbox& one, const PlacedHitbox& other, Engine engine);
ShapeRelation relateByRoles(const PlacedHitbox& a, const PlacedHitbox& b);
/// Never `PassesOneWay`, which depends on motion.
ShapeRelation relateShapes(const PlacedHitbox& a, const PlacedHitbox& b, Engine engine);

/// Whether one of them is one-way, and both are bodies. An area detects from every side.
bool hasOneWayEffect(const PlacedHitbox& a, const PlacedHitbox& b);
/// For two such shapes: whether they stop `b` as it moves against `a` by `move` each tick from time
/// `start`. It must not overlap `a` then, and must enter by the face that the arrow points into.
bool isStoppedMove(const PlacedHitbox& a, const PlacedHitbox& b, Vec2 move, double start);

/// The relations that there are among all the shapes of two colliders.
struct PossibleRelations {
    bool hasTested = false;
    /// A tested pair with a `hit` shape.
    bool hasAttack = false;
    bool hasSensing = false;
    bool hasFiltered = false;

    bool areAllFiltered() const { return hasFiltered && !hasTested && !hasSensing; }
};

PossibleRelations findPossibleRelations(const Collider& a, const Collider& b);

} // namespace hitscope
