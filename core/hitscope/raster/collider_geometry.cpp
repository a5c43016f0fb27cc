#include <hitscope/raster/collider_geometry.h>

#include <hitscope/raster/shape_placing.h>
#include <hitscope/raster/tile_shapes.h>
#include <hitscope/scene/walls.h>

namespace hitscope {
namespace {

using GeometryKind = ColliderGeometry::Kind;

bool isPaintedOver(const Sprite& sprite) {
    return sprite.hasOwnMask() || sprite.solid.obstacles;
}

ColliderGeometry chooseTileLayerGeometry(const Sprite& sprite, PairTest test) {
    const PicturePtr& picture = sprite.loaded.collision;
    const SolidBy way = std::get<LayerArt>(sprite.art).solidBy;
    const TileShapes* tiles = picture->tileShapes();
    // The cells of an LDtk IntGrid have no tiles, and are solid all over.
    if (tiles != nullptr && tiles->tiles().names().isEmpty())
        return {.kind = GeometryKind::Tiles, .tiles = {picture, tiles}};
    if (tiles == nullptr || (way == SolidBy::Pixels && test == PairTest::Hitboxes))
        return {.kind = GeometryKind::Pixels, .picture = picture};
    GeometryKind kind = GeometryKind::Tiles;
    if (way == SolidBy::Pixels)
        kind = GeometryKind::SolidCells;
    else if (way == SolidBy::Shapes && test == PairTest::Boxes)
        kind = GeometryKind::TileBoxes;
    return {.kind = kind, .tiles = {picture, tiles}};
}

ColliderGeometry chooseDrawnGeometry(const Sprite& sprite, const Shape& shape, PairTest test) {
    const PicturePtr& picture = sprite.loaded.collision;
    if (isPaintedOver(sprite))
        return {.kind = GeometryKind::Pixels, .picture = picture};
    if (shape.kind != ShapeKind::Wall && test == PairTest::Boxes)
        return {};
    // An imported line has no thickness of its own, and is drawn with the usual one.
    const bool isImportedLine = !sprite.source.empty() && shape.thickness == wallThickness;
    const bool isLine =
        shape.kind == ShapeKind::Wall && (isImportedLine || sprite.physics.isCentreLine);
    return {.kind = isLine ? GeometryKind::CentreLine : GeometryKind::Drawn, .picture = picture};
}

ColliderGeometry chooseGeometry(const Sprite& sprite, PairTest test) {
    const std::shared_ptr<const Hitboxes> shapes = sprite.shapes();
    const bool hasNoCollision = shapes && !sprite.sheet()->hasShapes();
    if (shapes && (test == PairTest::Hitboxes || hasNoCollision))
        return {.kind = GeometryKind::Shapes, .shapes = shapes};
    if (const auto& tiles = sprite.physics.embeddedTiles)
        return {.kind = test == PairTest::Boxes ? GeometryKind::TileBoxes : GeometryKind::Tiles,
                .tiles = tiles};
    if (const auto* shape = std::get_if<Shape>(&sprite.art))
        return chooseDrawnGeometry(sprite, *shape, test);
    if (isLevelLayer(sprite))
        return chooseTileLayerGeometry(sprite, test);
    const bool isTileObject = std::holds_alternative<LayerArt>(sprite.art);
    if (!shapes && !isTileObject && isFixed(sprite))
        return {.kind = GeometryKind::Pixels, .picture = sprite.loaded.collision};
    return {};
}

} // namespace

Box ColliderGeometry::bounds(const Affine& toWorld) const {
    if (shapes)
        return computeShapeBounds(*shapes, toWorld);
    if (kind == Kind::Box)
        return {};
    return transformBox(tiles ? tiles->bounds() : picture->box(), toWorld);
}

Box ColliderGeometry::boundsWithHalfPlanes(const Affine& toWorld) const {
    if (!shapes)
        return bounds(toWorld);
    Box all;
    for (const Hitbox& hitbox : *shapes)
        all = enclosing(all, PlacedShape{hitbox.shape, toWorld}.box());
    return all;
}

ColliderGeometry chooseColliderGeometry(const Sprite& sprite, const Settings& settings) {
    if (settings.test == PairTest::Sampled || !sprite.loaded.collision)
        return {};
    ColliderGeometry geometry = chooseGeometry(sprite, settings.test);
    geometry.filter = sprite.physics.filter;
    if (geometry.isPlainBox())
        return geometry;
    geometry.engine = settings.engine;
    if (sprite.loaded.engineShapes)
        geometry.layerNames = sprite.loaded.engineShapes->layerNames;
    return geometry;
}

} // namespace hitscope
