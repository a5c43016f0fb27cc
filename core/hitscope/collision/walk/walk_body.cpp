#include <hitscope/collision/walk/walk_body.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/collision/shape_rules.h>
#include <hitscope/raster/shape_placing.h>

namespace hitscope {
namespace {

constexpr double outlineTolerance = 0.001;

Collider makeBodyCollider(const PreparedScene& scene, int index) {
    const Sprite& sprite = scene.scene().sprites[index];
    const Raster& raster = scene.rasters()[index];
    if (const auto shapes = sprite.shapes())
        return makeShapeCollider(scene, index, shapes);
    if (scene.settings().test == PairTest::Sampled)
        return Collider::fromWorldPixels(raster, sprite.physics.filter);
    return Collider(raster);
}

/// A player that is only an area, as in many shooters, goes by the shapes that are no attack.
PlacedHitboxes selectBodyParts(PlacedHitboxes parts) {
    const auto isAreaPart = [](const PlacedHitbox& part) {
        return isArea(part.role, part.layers.value_or(CollisionLayers()));
    };
    std::erase_if(parts, [](const PlacedHitbox& part) { return !part.placed.shape.isRegion(); });
    if (!std::ranges::all_of(parts, isAreaPart))
        std::erase_if(parts, isAreaPart);
    else
        std::erase_if(parts, [](const PlacedHitbox& part) { return part.role == HitboxRole::Hit; });
    return parts;
}

/// A ring lies just inside a curve, so an upright shape is measured by its own box.
Ring listExtremePoints(const PlacedShape& placed) {
    const Affine& by = placed.toWorld;
    if (by.x.x * by.x.y != 0 || by.y.x * by.y.y != 0)
        return placed.ring(outlineTolerance);
    const auto [low, high] = transformCorners(placed.shape.low(), placed.shape.high(), by);
    return {low, high};
}

} // namespace

Collider makeShapeCollider(const PreparedScene& scene, int index,
                           std::shared_ptr<const Hitboxes> shapes) {
    const Sprite& sprite = scene.scene().sprites[index];
    return {{.kind = ColliderGeometry::Kind::Shapes,
             .shapes = std::move(shapes),
             .filter = sprite.physics.filter,
             .engine = scene.settings().engine},
            toAffine(sprite.pose),
            scene.rasters()[index].box()};
}

PlacedShape moved(PlacedShape shape, Vec2 by) {
    shape.toWorld.shift = shape.toWorld.shift + by;
    return shape;
}

WalkBody::WalkBody(const PreparedScene& scene, int sprite)
    : collider_(makeBodyCollider(scene, sprite)) {
    const Sprite& own = scene.scene().sprites[sprite];
    const auto refuse = [&](const QString& cause) {
        return InputError({}, {}, inQuotes(own.id) + " cannot be the body of a walk: " + cause);
    };
    const auto checkSide = [&](double side) {
        if (side > limits::walkBodySide)
            throw refuse("a side is past the limit of " + grouped(limits::walkBodySide) + " px");
    };
    if (isLevelLayer(own))
        throw refuse("it is a layer of the level");
    if (!collider_.geometry().shapes)
        checkSide(std::max(collider_.bounds().width, collider_.bounds().height));
    parts_ = selectBodyParts(collider_.listPartsIn(
        collider_.geometry().shapes ? Collider::everywhere : collider_.bounds()));
    if (parts_.empty())
        throw refuse(collider_.geometry().shapes ? "it has no body shape on this frame"
                                                 : "it has no solid pixel");
    if (parts_.size() > limits::walkBodyParts)
        throw refuse("it is made of more than the limit of " + grouped(limits::walkBodyParts) +
                     " parts; give it a hitbox");

    Ring points;
    for (const PlacedHitbox& part : parts_)
        std::ranges::copy(listExtremePoints(part.placed), std::back_inserter(points));
    const auto [low, high] = computeMinMaxCorners(points);
    size_ = snapped(high - low, 1e6);
    checkSide(std::max(size_.x, size_.y));
    position_ = low;
    toSprite_ = own.pose.position - low;
    for (PlacedHitbox& part : parts_)
        part.placed = moved(part.placed, low * -1);
}

Vec2 WalkBody::toSpritePosition(Vec2 position) const {
    return snapped(position + toSprite_, 1e9);
}

Box WalkBody::cover(const Box& positions) const {
    return {positions.x, positions.y, positions.width - 1 + qCeil(size_.x),
            positions.height - 1 + qCeil(size_.y)};
}

Box WalkBody::findPositionsNear(const Box& pixels) const {
    return Box::fromEdges(pixels.x - qCeil(size_.x) + 1, pixels.y - qCeil(size_.y) + 1,
                          pixels.right(), pixels.bottom());
}

Vec2 WalkBody::findShrinkFactors(double by) const {
    constexpr double leastSide = 0.05;
    return {std::max(size_.x - 2 * by, leastSide) / size_.x,
            std::max(size_.y - 2 * by, leastSide) / size_.y};
}

WalkBody WalkBody::shrunk(double by) const {
    const Vec2 factors = findShrinkFactors(by);
    const Affine scaling{{factors.x, 0},
                         {0, factors.y},
                         Vec2{size_.x * (1 - factors.x), size_.y * (1 - factors.y)} * 0.5};
    WalkBody smaller = *this;
    for (PlacedHitbox& part : smaller.parts_)
        part.placed.toWorld = scaling * part.placed.toWorld;
    return smaller;
}

Ring WalkBody::findConvexHull() const {
    Ring points;
    for (const PlacedHitbox& part : parts_)
        std::ranges::copy(part.placed.ring(outlineTolerance), std::back_inserter(points));
    return convexHull(points);
}

} // namespace hitscope
