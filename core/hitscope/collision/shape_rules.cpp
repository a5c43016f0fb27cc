#include <hitscope/collision/shape_rules.h>

#include <hitscope/geometry/rings.h>

namespace hitscope {
namespace {

bool scans(const CollisionLayers& one, const CollisionLayers& other) {
    return (one.mask & other.layer) != 0;
}

LayerRefusal compareBits(const CollisionLayers& one, const CollisionLayers& other, Engine engine) {
    const bool isMutual = one.isMutual || other.isMutual;
    if (isMutual && one.group != 0 && one.group == other.group)
        return one.group > 0 ? LayerRefusal::None : LayerRefusal::SameGroup;
    if (isMutual && scans(one, other))
        return scans(other, one) ? LayerRefusal::None : LayerRefusal::OtherMaskLacksLayer;
    const bool eitherWillDo = engine == Engine::Godot3 && !isMutual;
    return scans(one, other) || (eitherWillDo && scans(other, one)) ? LayerRefusal::None
                                                                    : LayerRefusal::MaskLacksLayer;
}

bool isUnstoppable(const CollisionLayers& layers) {
    return layers.bodyType == BodyType::Static || layers.bodyType == BodyType::Animatable;
}

bool takesHits(const PlacedHitbox& shape) {
    return shape.role == HitboxRole::Hurt ||
           (shape.role == HitboxRole::Body && !shape.frameHasHurtShape);
}

} // namespace

bool isBlockingShape(const PlacedHitbox& part) {
    return !isArea(part.role, part.layers.value_or(CollisionLayers()));
}

bool isArea(HitboxRole role, const CollisionLayers& layers) {
    return role == HitboxRole::Sensor ||
           (role != HitboxRole::Body && layers.bodyType == BodyType::Unstated);
}

LayerRefusal findLayerRefusal(const PlacedHitbox& one, const PlacedHitbox& other, Engine engine) {
    const CollisionLayers& own = *one.layers;
    const CollisionLayers& others = *other.layers;
    const bool isOtherArea = isArea(other.role, others);
    const bool isOtherStatic = !isOtherArea && others.bodyType == BodyType::Static;
    if (!isArea(one.role, own)) {
        const bool staysPut = isUnstoppable(own) && !isUnstoppable(others);
        return isOtherArea || staysPut ? LayerRefusal::BodyTypeExcludes
                                       : compareBits(own, others, engine);
    }
    if (const LayerRefusal byBits = compareBits(own, others, engine); byBits != LayerRefusal::None)
        return byBits;
    if (!own.isMonitoring)
        return LayerRefusal::NotMonitoring;
    if (isOtherArea && !others.isMonitorable)
        return LayerRefusal::OtherNotMonitorable;
    return isOtherStatic && !own.isMonitorable ? LayerRefusal::NotMonitorable : LayerRefusal::None;
}

ShapeRelation relateByRoles(const PlacedHitbox& a, const PlacedHitbox& b) {
    const bool isHitA = a.role == HitboxRole::Hit;
    const bool isHitB = b.role == HitboxRole::Hit;
    if (isHitA || isHitB)
        return takesHits(isHitA ? b : a) ? ShapeRelation::Tested : ShapeRelation::FilteredByRoles;
    if (a.role == HitboxRole::Sensor || b.role == HitboxRole::Sensor)
        return ShapeRelation::Sensing;
    return a.role == HitboxRole::Body && b.role == HitboxRole::Body
               ? ShapeRelation::Tested
               : ShapeRelation::FilteredByRoles;
}

ShapeRelation relateShapes(const PlacedHitbox& a, const PlacedHitbox& b, Engine engine) {
    if (!a.layers || !b.layers)
        return relateByRoles(a, b);
    if (findLayerRefusal(a, b, engine) != LayerRefusal::None &&
        findLayerRefusal(b, a, engine) != LayerRefusal::None)
        return ShapeRelation::FilteredByLayers;
    return a.role == HitboxRole::Sensor || b.role == HitboxRole::Sensor ? ShapeRelation::Sensing
                                                                        : ShapeRelation::Tested;
}

bool hasOneWayEffect(const PlacedHitbox& a, const PlacedHitbox& b) {
    return (a.oneWay != Vec2() || b.oneWay != Vec2()) && isBlockingShape(a) && isBlockingShape(b);
}

bool isStoppedMove(const PlacedHitbox& a, const PlacedHitbox& b, Vec2 move, double start) {
    const auto meetsAfter = [&](Vec2 shift) {
        PlacedShape moved = b.placed;
        moved.toWorld.shift = moved.toWorld.shift + shift;
        return meet(a.placed, moved);
    };
    std::vector<Span> spans;
    addMeetingTimes(a.placed, b.placed, move, spans);
    std::erase_if(spans, [&](Span span) { return span.to <= start; });
    if (spans.empty() || meetsAfter(move * start))
        return false;
    const double entry = std::max(std::ranges::min(spans, {}, &Span::from).from, start);
    const Vec2 justInside = move * (entry + 0.02 / move.length());
    // `stopped` is the direction in which `b` is stopped.
    const auto stops = [&](Vec2 stopped) {
        if (stopped == Vec2())
            return true;
        // Godot's default: a body that enters from the side this near to the face is put on it.
        constexpr double margin = 1;
        const Vec2 unit = stopped * (1 / stopped.length());
        // A move square to a turned direction must not count by its rounding error.
        return dot(unit, move) > 1e-9 * move.length() && !meetsAfter(justInside - unit * margin);
    };
    return stops(a.oneWay) && stops(b.oneWay * -1);
}

PossibleRelations findPossibleRelations(const Collider& a, const Collider& b) {
    PossibleRelations found;
    const PlacedHitboxes shapesOfB = b.listRepresentatives();
    for (const PlacedHitbox& one : a.listRepresentatives())
        for (const PlacedHitbox& other : shapesOfB) {
            const ShapeRelation relation = relateShapes(one, other, a.geometry().engine);
            const bool isAttack = one.role == HitboxRole::Hit || other.role == HitboxRole::Hit;
            found.hasTested = found.hasTested || relation == ShapeRelation::Tested;
            found.hasAttack = found.hasAttack || (relation == ShapeRelation::Tested && isAttack);
            found.hasSensing = found.hasSensing || relation == ShapeRelation::Sensing;
            found.hasFiltered = found.hasFiltered || relation == ShapeRelation::FilteredByLayers;
        }
    return found;
}

} // namespace hitscope
