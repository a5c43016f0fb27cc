#include <hitscope/raster/shape_picture.h>

#include <hitscope/geometry/polygon_fill.h>
#include <hitscope/raster/shape_placing.h>
#include <hitscope/raster/tile_shapes.h>
#include <hitscope/scene/walls.h>

namespace hitscope {
namespace {

Ring widenSegment(Vec2 from, Vec2 to) {
    const Vec2 along = (to - from) * (wallThickness / 2 / (to - from).length());
    const Vec2 across{-along.y, along.x};
    return {from - along - across, to + along - across, to + along + across, from - along + across};
}

std::vector<Ring> listFilledRings(const PlacedShape& placed) {
    constexpr double tolerance = 0.02;
    const HitShape& shape = placed.shape;
    if (shape.kind() == HitShapeKind::HalfPlane)
        return {};
    if (shape.isRegion() && shape.holes().empty())
        return {placed.ring(tolerance)};
    std::vector<Ring> parts = shape.convexParts(tolerance);
    for (Ring& part : parts) {
        std::ranges::transform(part, part.begin(), placed.toWorld);
        if (!shape.isRegion() && part.front() != part.back())
            part = widenSegment(part.front(), part.back());
    }
    return parts;
}

class ColliderPicture final : public Picture {
public:
    ColliderPicture(ColliderGeometry geometry, const Affine& toWorld, const Box& bounds,
                    QRgb colour, std::function<bool(const Hitbox&)> isDrawn)
        : Picture(bounds.width, bounds.height),
          geometry_(std::move(geometry)), toPicture_{toWorld.x, toWorld.y,
                                                     toWorld.shift - toVec(bounds.topLeft())},
          colour_(colour), isDrawn_(std::move(isDrawn)) {}

    QImage read(const Box& part) const override {
        QImage image = blankImage(part.width, part.height);
        anyShapeNear(part, [&](const PlacedShape& shape) {
            const Box area = intersection(shape.box().grown(margin), part);
            const Point at = area.topLeft() - part.topLeft();
            for (const Ring& ring : listFilledRings(shape))
                forEachPolygonSpan(ring, area, [&](int y, int from, int to) {
                    std::fill_n(editTexelRow(image, at.y + y) + at.x + from, to - from, colour_);
                });
            return false;
        });
        return image;
    }

    bool mayShow(const Box& part) const override {
        return anyShapeNear(part, [](const PlacedShape&) { return true; });
    }

    /// How far a line's pixels reach past its geometry.
    static constexpr int margin = 2;

private:
    template <typename Visit>
    bool anyShapeNear(const Box& part, const Visit& visit) const {
        const Box near = part.grown(margin);
        const auto anyOf = [&](const Hitboxes& shapes, const Affine& toPicture) {
            return std::ranges::any_of(shapes, [&](const Hitbox& hitbox) {
                const PlacedShape placed{hitbox.shape, toPicture};
                return isDrawn_(hitbox) && placed.box().meets(near) && visit(placed);
            });
        };
        if (geometry_.shapes)
            return anyOf(*geometry_.shapes, toPicture_);
        const TileShapes& tiles = *geometry_.tiles;
        return tiles.anyTileInRuns(
            transformBox(near, toPicture_.inverse()), [&](const TilePlacement& tile) {
                return anyOf(tiles.shapes(tile),
                             toPicture_ * Affine{.shift = toVec(tiles.position(tile))});
            });
    }

    ColliderGeometry geometry_;
    Affine toPicture_;
    QRgb colour_;
    std::function<bool(const Hitbox&)> isDrawn_;
};

const Hitboxes& listRepresentativeShapes(const ColliderGeometry& geometry) {
    return geometry.shapes ? *geometry.shapes : geometry.tiles->representatives();
}

Box computeDrawnBounds(const ColliderGeometry& geometry, const Affine& toWorld,
                       const std::function<bool(const Hitbox&)>& isDrawn) {
    Box bounds;
    for (const Hitbox& hitbox : listRepresentativeShapes(geometry)) {
        if (!isDrawn(hitbox) || hitbox.shape.kind() == HitShapeKind::HalfPlane)
            continue;
        const Box box =
            geometry.shapes ? PlacedShape{hitbox.shape, toWorld}.box() : geometry.bounds(toWorld);
        bounds =
            enclosing(bounds, hitbox.shape.isRegion() ? box : box.grown(ColliderPicture::margin));
    }
    return bounds;
}

} // namespace

PicturePtr drawShapesInFrame(std::shared_ptr<const Hitboxes> shapes, QRgb colour,
                             std::function<bool(const Hitbox&)> isDrawn) {
    ColliderGeometry geometry{.kind = ColliderGeometry::Kind::Shapes, .shapes = std::move(shapes)};
    const Box bounds = computeDrawnBounds(geometry, {}, isDrawn);
    const Box frame{0, 0, std::max(bounds.right(), 1), std::max(bounds.bottom(), 1)};
    return std::make_shared<ColliderPicture>(std::move(geometry), Affine(), frame, colour,
                                             std::move(isDrawn));
}

std::optional<PlacedPicture> drawSightShapes(const Sprite& sprite, const Settings& settings) {
    if (!settings.sightLayers || !sprite.isObstacle())
        return std::nullopt;
    ColliderGeometry geometry = chooseColliderGeometry(sprite, {.test = PairTest::Hitboxes});
    if (!geometry.shapes && geometry.kind != ColliderGeometry::Kind::Tiles)
        return std::nullopt;
    const std::optional<CollisionLayers> spriteLayers = geometry.filter.layers;
    const Hitboxes& kinds = listRepresentativeShapes(geometry);
    const auto hasLayers = [&](const Hitbox& hitbox) { return hitbox.layers || spriteLayers; };
    if (!kinds.empty() && std::ranges::none_of(kinds, hasLayers))
        return std::nullopt;
    const auto blocks = [mask = *settings.sightLayers, spriteLayers](const Hitbox& hitbox) {
        const std::optional<CollisionLayers>& layers = hitbox.layers ? hitbox.layers : spriteLayers;
        if (!layers)
            return hitbox.role == HitboxRole::Body;
        const bool isSolid =
            hitbox.role == HitboxRole::Body || layers->bodyType != BodyType::Unstated;
        return isSolid && hitbox.role != HitboxRole::Sensor && (layers->layer & mask) != 0;
    };
    const Affine toWorld = toAffine(sprite.pose);
    const Box bounds = computeDrawnBounds(geometry, toWorld, blocks);
    if (bounds.empty())
        return PlacedPicture();
    return PlacedPicture{std::make_shared<ColliderPicture>(std::move(geometry), toWorld, bounds,
                                                           Shape().colour, blocks),
                         bounds.topLeft()};
}

} // namespace hitscope
