#include <hitscope/collision/collider.h>

#include <hitscope/geometry/runs.h>
#include <hitscope/raster/shape_placing.h>
#include <hitscope/raster/tile_shapes.h>
#include <hitscope/scene/hitbox_edits.h>

namespace hitscope {
namespace {

using ColliderKind = ColliderGeometry::Kind;

const Hitbox& solidPixels() {
    static const HitShape unitSquare(HitShapeKind::Rect, {0, 0, 1, 1});
    static const Hitbox pixels{unitSquare, "solid pixels"};
    return pixels;
}

Affine unitSquareTo(Vec2 low, Vec2 high) {
    return {{high.x - low.x, 0}, {0, high.y - low.y}, low};
}

Affine unitSquareTo(const Box& box) {
    return unitSquareTo(toVec(box.topLeft()), toVec({box.right(), box.bottom()}));
}

bool hasHurtShape(const Hitboxes& shapes) {
    return std::ranges::find(shapes, HitboxRole::Hurt, &Hitbox::role) != shapes.end();
}

void applyFilter(PlacedHitbox& part, const CollisionFilter& filter) {
    if (!part.layers)
        part.layers = filter.layers;
    if (filter.isSensor && part.role == HitboxRole::Body)
        part.role = HitboxRole::Sensor;
    if (filter.isOneWay && part.role == HitboxRole::Body && part.oneWay == Vec2())
        part.oneWay = {0, 1};
}

/// A copy to take a title from, since a sprite's filter can make a body shape a sensor.
Hitbox withRole(const Hitbox& hitbox, HitboxRole role) {
    return {hitbox.shape, hitbox.name, role};
}

bool hasNoArea(const PlacedHitbox& part) {
    return cross(part.placed.toWorld.x, part.placed.toWorld.y) == 0;
}

/// The solid pixels of one chunk within `area`, as runs along rows. A run that the next row repeats
/// grows downward.
std::vector<Box> findSolidRectangles(const Mask& mask, Point corner, const Box& area) {
    std::vector<Box> rectangles;
    std::vector<std::size_t> above;
    std::vector<std::size_t> current;
    for (int y = area.y; y < area.bottom(); ++y) {
        auto candidate = above.begin();
        const auto readWord = [&](int x) { return mask.word(Point{area.x + x, y} - corner); };
        forEachRunInWords(area.width, readWord, [&](int from, int to) {
            const Box run{area.x + from, y, to - from, 1};
            while (candidate != above.end() && rectangles[*candidate].x < run.x)
                ++candidate;
            if (candidate != above.end() && rectangles[*candidate].x == run.x &&
                rectangles[*candidate].width == run.width) {
                ++rectangles[*candidate].height;
                current.push_back(*candidate);
            } else {
                current.push_back(rectangles.size());
                rectangles.push_back(run);
            }
        });
        std::swap(above, current);
        current.clear();
    }
    return rectangles;
}

} // namespace

QString PlacedHitbox::title() const {
    return hitbox != nullptr ? hitboxTitle(withRole(*hitbox, role)) : "box";
}

QString PlacedHitbox::describe() const {
    return hitbox != nullptr ? describeHitbox(withRole(*hitbox, role)) : title();
}

Collider::Collider(const Raster& raster)
    : Collider(raster.geometry(), toAffine(raster.shapePose()), raster.box(), &raster) {}

Collider::Collider(ColliderGeometry geometry, const Affine& toWorld, const Box& box,
                   const Raster* texels)
    : geometry_(std::move(geometry)),
      toWorld_(geometry_.kind == ColliderKind::Box ? unitSquareTo(box) : toWorld) {
    if (texels != nullptr && (geometry_.picture || geometry_.kind == ColliderKind::SolidCells))
        texels_ = texels->unposed();
}

Collider Collider::fromWorldPixels(const Raster& raster, const CollisionFilter& filter) {
    Collider pixels({.kind = ColliderKind::Pixels, .picture = raster.picture(), .filter = filter},
                    {}, {});
    pixels.texels_ = raster;
    return pixels;
}

Collider Collider::shifted(Vec2 by) const {
    Collider moved = *this;
    moved.toWorld_.shift = toWorld_.shift + by;
    return moved;
}

Box Collider::bounds() const {
    if (geometry_.kind == ColliderKind::Pixels && texels_)
        return transformBox(texels_->box(), toWorld_);
    return geometry_.kind == ColliderKind::Box ? transformBox({0, 0, 1, 1}, toWorld_)
                                               : geometry_.boundsWithHalfPlanes(toWorld_);
}

std::optional<Raster> Collider::findWholePixels() const {
    const Point shift = pixelAt(toWorld_.shift);
    if (geometry_.kind != ColliderKind::Pixels || toWorld_ != Affine{.shift = toVec(shift)})
        return std::nullopt;
    return texels_->moved(shift);
}

PlacedHitbox Collider::place(const Hitbox& hitbox, const Affine& toWorld,
                             bool frameHasHurtShape) const {
    const HitShape& shape = hitbox.shape;
    PlacedHitbox part{.placed = {shape, toWorld},
                      .hitbox = &hitbox,
                      .role = hitbox.role,
                      .layers = hitbox.layers,
                      .frameHasHurtShape = frameHasHurtShape};
    if (hitbox.oneWay)
        part.oneWay = Affine{toWorld.x, toWorld.y}(*hitbox.oneWay);
    applyFilter(part, geometry_.filter);
    if (part.layers && geometry_.isLevel())
        part.layers = asLayersOfLevel(part.layers, part.role);

    const bool takesBox =
        shape.isRegion() && (hitbox.isUpright || geometry_.kind == ColliderKind::TileBoxes);
    // GameMaker's boxes meet when both hold the centre of one pixel.
    const bool goesByPixelCentres =
        geometry_.engine == Engine::GameMaker && !geometry_.isLevel() &&
        (takesBox || (shape.kind() == HitShapeKind::Rect && toWorld.x.x * toWorld.x.y == 0));
    if (takesBox || goesByPixelCentres) {
        auto [low, high] = transformCorners(shape.low(), shape.high(), toWorld);
        for (Vec2* corner : {&low, &high})
            if (goesByPixelCentres)
                *corner = {std::floor(corner->x + 0.5 + 1e-9), std::floor(corner->y + 0.5 + 1e-9)};
        part.placed = {solidPixels().shape, unitSquareTo(low, high)};
    }
    return part;
}

bool Collider::anyShapeIn(const Hitboxes& shapes, const Box& area, const Visit& visit) const {
    const bool hasHurt = hasHurtShape(shapes);
    return std::ranges::any_of(shapes, [&](const Hitbox& hitbox) {
        const PlacedHitbox part = place(hitbox, toWorld_, hasHurt);
        return !hasNoArea(part) && (area == everywhere || part.placed.box().meets(area)) &&
               visit(part);
    });
}

bool Collider::anyTileShapeIn(const Box& texels, const Visit& visit) const {
    const TileShapes& tiles = *geometry_.tiles;
    const Visit isAny = [](const PlacedHitbox&) { return true; };
    return tiles.anyTileIn(texels, [&](const TilePlacement& tile) {
        if (geometry_.kind == ColliderKind::SolidCells && !anyPixelsIn(tiles.box(tile), isAny))
            return false;
        const Affine toWorld{toWorld_.x, toWorld_.y, toWorld_(toVec(tiles.position(tile)))};
        const Hitboxes& shapes = tiles.shapes(tile);
        const bool hasHurt = shapes.size() > 1 && hasHurtShape(shapes);
        for (const Hitbox& hitbox : shapes) {
            PlacedHitbox part = place(hitbox, toWorld, hasHurt);
            part.tile = &tile;
            if (visit(part))
                return true;
        }
        return false;
    });
}

bool Collider::anyPixelsIn(const Box& texels, const Visit& visit) const {
    bool isStopped = false;
    const auto isWanted = [&](const Box& chunks) { return !isStopped && chunks.meets(texels); };
    texels_->forEachChunk(isWanted, [&](const Box& chunk) {
        const std::vector<Box> rectangles = findSolidRectangles(
            *texels_->mask(chunk), chunk.topLeft(), intersection(chunk, texels));
        isStopped = std::ranges::any_of(rectangles, [&](const Box& rectangle) {
            return visit(place(solidPixels(), toWorld_ * unitSquareTo(rectangle), false));
        });
    });
    return isStopped;
}

bool Collider::anyPartIn(const Box& area, const Visit& visit) const {
    if (geometry_.kind == ColliderKind::Box) {
        PlacedHitbox box{.placed = {solidPixels().shape, toWorld_}};
        applyFilter(box, geometry_.filter);
        return toWorld_.x.x > 0 && toWorld_.y.y > 0 && visit(box);
    }
    if (geometry_.shapes)
        return anyShapeIn(*geometry_.shapes, area, visit);
    if (geometry_.kind == ColliderKind::Drawn || geometry_.kind == ColliderKind::CentreLine)
        if (const Hitboxes* shapes =
                geometry_.picture->drawnShapes(geometry_.kind == ColliderKind::CentreLine))
            return anyShapeIn(*shapes, area, visit);

    const Box texels = toWorld_ == Affine() ? area : transformBox(area, toWorld_.inverse());
    return geometry_.tiles ? anyTileShapeIn(texels, visit) : anyPixelsIn(texels, visit);
}

PlacedHitboxes Collider::listPartsIn(const Box& area) const {
    PlacedHitboxes parts;
    anyPartIn(area, [&](const PlacedHitbox& part) {
        parts.push_back(part);
        return false;
    });
    return parts;
}

PlacedHitboxes Collider::listRepresentatives() const {
    if (!geometry_.isLevel())
        return listPartsIn(everywhere);
    if (!geometry_.tiles)
        return {place(solidPixels(), {}, false)};
    PlacedHitboxes parts;
    for (const Hitbox& hitbox : geometry_.tiles->representatives())
        parts.push_back(place(hitbox, {}, false));
    return parts;
}

std::optional<PlacedTile> Collider::findTile(const PlacedHitbox& part, const Box& place) const {
    if (part.tile != nullptr)
        return geometry_.tiles->tiles().describeTile(*part.tile);
    if (geometry_.kind != ColliderKind::Pixels)
        return std::nullopt;
    const Box inPart = intersection(part.placed.box(), place);
    const std::optional<Point> texel =
        texels_->texelAt(pixelAt(toWorld_.inverse()(pixelCentre(inPart.centre()))));
    return texel ? geometry_.picture->tileAt(*texel) : std::nullopt;
}

PlacedHitboxes placeHitboxes(const Hitboxes& shapes, const Affine& toWorld, Engine engine) {
    // The geometry borrows the shapes, and owns nothing.
    const ColliderGeometry geometry{.kind = ColliderKind::Shapes,
                                    .shapes = {std::shared_ptr<void>(), &shapes},
                                    .engine = engine};
    return Collider(geometry, toWorld, {}).listPartsIn(Collider::everywhere);
}

std::optional<CollisionLayers> asLayersOfLevel(std::optional<CollisionLayers> layers,
                                               HitboxRole role) {
    if (layers && role == HitboxRole::Body && layers->bodyType == BodyType::Unstated)
        layers->bodyType = BodyType::Static;
    return layers;
}

} // namespace hitscope
