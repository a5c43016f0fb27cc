#include <hitscope/collision/walk/walk_level.h>

#include <hitscope/collision/shape_rules.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/scene/edits.h>

#include <QRegularExpression>

#include <numbers>

namespace hitscope {
namespace {

bool isAnimatable(const PlacedHitbox& part) {
    return part.layers && part.layers->bodyType == BodyType::Animatable;
}

Box findFiniteBounds(const Collider& collider) {
    const ColliderGeometry& geometry = collider.geometry();
    return geometry.shapes ? geometry.bounds(collider.toWorld()) : collider.bounds();
}

/// For a sprite that is not fixed, and has these parts that would stop the body. Only its scripts
/// could tell a platform from an enemy for certain.
bool isLikelyPlatform(const Sprite& sprite, const PlacedHitboxes& stopping) {
    static const QRegularExpression names("platform|lift|elevator|crate",
                                          QRegularExpression::CaseInsensitiveOption);
    const auto isDeck = [](const PlacedHitbox& part) {
        const Box box = part.placed.box();
        return part.oneWay != Vec2() || box.width >= 3 * box.height;
    };
    return !stopping.empty() &&
           (sprite.id.contains(names) || std::ranges::any_of(stopping, isDeck));
}

/// A one-way line for each segment, which stops what comes from the wall's blocking side.
std::shared_ptr<const Hitboxes> makeOneWaySegments(const std::vector<Vec2>& path,
                                                   BlockingSide side) {
    const auto segments = std::make_shared<Hitboxes>();
    for (std::size_t index = 1; index < path.size(); ++index)
        if (const Vec2 along = path[index] - path[index - 1]; along != Vec2()) {
            const double factor = (side == BlockingSide::Left ? 1 : -1) / along.length();
            segments->push_back({.shape = HitShape::line({path[index - 1], path[index]}),
                                 .name = "line",
                                 .oneWay = Vec2{-along.y, along.x} * factor});
        }
    return segments;
}

/// A pickup may have its shapes off until a script or an animation starts. It is a target all the
/// same, with those shapes. Null for any other sprite.
std::shared_ptr<const Hitboxes> findShapesThatStartOff(const Sprite& sprite) {
    if (const auto shapes = sprite.shapes(); !shapes || !shapes->empty() || isFixed(sprite))
        return nullptr;
    for (const HitboxFrame& frame : sprite.sheet()->frames)
        if (!frame.shapes.empty()) {
            const auto shapes = std::make_shared<Hitboxes>(frame.shapes);
            for (Hitbox& shape : *shapes)
                shape.isOff = false;
            return shapes;
        }
    return nullptr;
}

/// Whether it comes from the same layer of a level's objects as the body, and is no wall.
bool isFellowObject(const Sprite& sprite, const Sprite& body) {
    return isFixed(body) && !body.source.object.isEmpty() &&
           sprite.source.layer == body.source.layer && !sprite.blocksSight;
}

/// Whether a move of up to a pixel frees the body.
bool canBePushedOut(const WalkLevel& level, Vec2 position) {
    constexpr int directions = 32;
    constexpr int distances = 8;
    for (int distance = 1; distance <= distances; ++distance)
        for (int direction = 0; direction < directions; ++direction) {
            const double angle = 2 * std::numbers::pi * direction / directions;
            const Vec2 move = snapped(Vec2{std::cos(angle), std::sin(angle)}, 1e9);
            if (!level.findSolidAt(position + move * (1.0 * distance / distances)))
                return true;
        }
    return false;
}

} // namespace

WalkLevel::WalkLevel(PreparedScene scene, int sprite)
    : scene_(std::move(scene)), sprite_(sprite), body_(scene_, sprite) {
    for (int index = 0; index < scene_.rasters().size(); ++index)
        if (index != sprite_)
            addSprite(index);
    for (int index = 0; index < scene_.scene().pieces.size(); ++index)
        if (!scene_.scene().isGoneFromLevel(scene_.scene().pieces[index].source))
            targets_.push_back({false, index});

    std::vector<BoxIndex::Item> items;
    for (const WalkSolid& solid : solids_) {
        // A line along the edge of its box must be found from both sides.
        items.push_back({solid.collider.bounds().grown(1), static_cast<int>(items.size())});
        solidBounds_ = enclosing(solidBounds_, findFiniteBounds(solid.collider));
    }
    index_ = BoxIndex(std::move(items));
    map_ = scene_.scene().board.box.value_or(solidBounds_);
}

void WalkLevel::addSprite(int index) {
    const Scene& values = scene_.scene();
    const Sprite& sprite = values.sprites[index];
    const std::optional<bool> choice = sprite.physics.solidInWalk;
    if (!sprite.loaded.collision || (!sprite.isCollider() && choice != true))
        return;
    WalkSolid solid{index, makeCollider({true, index}), choice == true};
    const PlacedHitboxes parts = solid.collider.listRepresentatives();
    if (solid.isForced) {
        if (parts.empty())
            solid.collider = Collider::fromWorldPixels(scene_.rasters()[index], {});
        solids_.push_back(std::move(solid));
        return;
    }

    const Sprite& body = values.sprites[sprite_];
    if (!choice && isFellowObject(sprite, body))
        return targets_.push_back({true, index});
    // A level is not tested against itself, which says nothing about one of its objects as a body.
    const bool isTested = values.testsGroups(body.group, sprite.group) || isFixed(body);
    PlacedHitboxes stopping;
    if (!choice && isTested)
        std::ranges::copy_if(parts, std::back_inserter(stopping),
                             [&](const PlacedHitbox& part) { return stopsAnyPart(solid, part); });
    if (isFixed(sprite) && !stopping.empty()) {
        solid.moves = sprite.velocity != Vec2() || std::ranges::any_of(stopping, isAnimatable);
        if (solid.moves)
            movingSprites_.push_back(index);
        solids_.push_back(std::move(solid));
        return;
    }
    if (isLikelyPlatform(sprite, stopping))
        return movingSprites_.push_back(index);
    // A wall that lets this body through is nothing to reach.
    const bool isFreedObject = choice && !sprite.source.object.isEmpty() && !sprite.blocksSight;
    const bool isWall = isFixed(sprite) && !isFreedObject;
    const bool isPassableWall = isWall && std::ranges::all_of(parts, isBlockingShape);
    if (!parts.empty() && !isPassableWall)
        targets_.push_back({true, index});
}

Collider WalkLevel::makeCollider(ObjectRef object) const {
    if (!object.isSprite)
        return makePointCollider(scene_.scene().pieces[object.index].position);
    const Raster& raster = scene_.rasters()[object.index];
    const Sprite& sprite = scene_.scene().sprites[object.index];
    if (const BlockingSide side = sprite.map.wall.blocksFrom; side != BlockingSide::Both)
        return makeShapeCollider(scene_, object.index,
                                 makeOneWaySegments(asWallShape(sprite)->points, side));
    if (scene_.settings().test == PairTest::Sampled)
        return Collider::fromWorldPixels(raster, sprite.physics.filter);
    if (auto shapes = findShapesThatStartOff(sprite))
        return makeShapeCollider(scene_, object.index, std::move(shapes));
    return Collider(raster);
}

bool WalkLevel::stops(const WalkSolid& solid, const PlacedHitbox& part,
                      const PlacedHitbox& bodyPart) const {
    if (solid.isForced)
        return true;
    if (!isBlockingShape(part))
        return false;
    return !part.layers || !bodyPart.layers ||
           findLayerRefusal(bodyPart, part, scene_.settings().engine) == LayerRefusal::None;
}

bool WalkLevel::stopsAnyPart(const WalkSolid& solid, const PlacedHitbox& part) const {
    return std::ranges::any_of(
        body_.parts(), [&](const PlacedHitbox& bodyPart) { return stops(solid, part, bodyPart); });
}

bool WalkLevel::anyPartIn(const Box& area, const Visit& visit) const {
    bool isStopped = false;
    index_.search([&](const Box& box) { return !isStopped && box.meets(area); },
                  [&](const BoxIndex::Item& item) {
                      const WalkSolid& solid = solids_[item.id];
                      isStopped = solid.collider.anyPartIn(area, [&](const PlacedHitbox& part) {
                          return stopsAnyPart(solid, part) && visit(solid, part);
                      });
                  });
    return isStopped;
}

std::optional<SolidName> WalkLevel::findSolidAt(Vec2 position) const {
    std::optional<SolidName> found;
    anyPartIn(pixelsBetween(position, position + body_.size()).grown(1),
              [&](const WalkSolid& solid, const PlacedHitbox& part) {
                  const auto meetsPart = [&](const PlacedHitbox& bodyPart) {
                      return stops(solid, part, bodyPart) &&
                             meet(part.placed, moved(bodyPart.placed, position));
                  };
                  if (part.oneWay == Vec2() && std::ranges::any_of(body_.parts(), meetsPart))
                      found = nameSolid(solid, part, position + body_.size() * 0.5);
                  return found.has_value();
              });
    return found;
}

std::optional<SolidName> WalkLevel::findEmbeddingSolid(Vec2 position) const {
    const std::optional<SolidName> solid = findSolidAt(position);
    return solid && !canBePushedOut(*this, position) ? solid : std::nullopt;
}

SolidName nameSolid(const WalkSolid& solid, const PlacedHitbox& part, Vec2 place) {
    const Box box = part.placed.box();
    const Point pixel{std::clamp(pixelAt(place).x, box.x, std::max(box.x, box.right() - 1)),
                      std::clamp(pixelAt(place).y, box.y, std::max(box.y, box.bottom() - 1))};
    return {solid.sprite, solid.collider.findTile(part, Box::spanning(pixel, pixel))};
}

Collider makePointCollider(Vec2 point) {
    static const auto square =
        std::make_shared<const Hitboxes>(Hitboxes{{HitShape(HitShapeKind::Rect, {-1, -1, 2, 2})}});
    constexpr double radius = 0.001;
    return {{.kind = ColliderGeometry::Kind::Shapes, .shapes = square},
            {{radius, 0}, {0, radius}, point},
            {}};
}

} // namespace hitscope
