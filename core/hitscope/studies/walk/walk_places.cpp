#include <hitscope/studies/walk/walk_places.h>

#include <hitscope/base/phrases.h>
#include <hitscope/collision/walk/contact_marker.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/maps/obstacle_names.h>
#include <hitscope/pixel/bit_algebra.h>

namespace hitscope {
namespace {

Bitmap findCutOffPositions(const Walk& walk) {
    Bitmap positions = walk.space().grid.free;
    subtractBitmap(positions, walk.connected());
    return positions;
}

} // namespace

QString describeSolid(const PreparedScene& scene, const SolidName& solid) {
    const Sprite& sprite = scene.scene().sprites[solid.sprite];
    return solid.tile && isLevelLayer(sprite)
               ? "cell " + pointText(solid.tile->cell) + " of " + tileLayerName(sprite)
               : sprite.id;
}

QString describeSolids(const PreparedScene& scene, const std::array<SolidName, 2>& solids) {
    const QString first = describeSolid(scene, solids[0]);
    const QString second = describeSolid(scene, solids[1]);
    if (first == second)
        return "two parts of " + first;
    if (solids[0].sprite == solids[1].sprite && solids[0].tile)
        return "cell " + pointText(solids[0].tile->cell) + " and " + second;
    return first + " and " + second;
}

QString describeShortfall(const Passage& passage) {
    return decimal(passage.shortBy) + " px too narrow";
}

QString describeFalseWall(const Walk& walk, Vec2 point) {
    const PreparedScene& scene = walk.level().scene();
    const Point pixel = pixelAt(point);
    for (int index = scene.rasters().size() - 1; index >= 0; --index) {
        const Sprite& sprite = scene.scene().sprites[index];
        const bool looksSolid = sprite.blocksSight || (sprite.collides && isFixed(sprite));
        if (index == walk.level().sprite() || !looksSolid || !sprite.loaded.picture ||
            !scene.rasters()[index].box().contains(pixel) ||
            !scene.rasters()[index].showing(sprite.loaded.picture).solidAt(pixel))
            continue;
        const auto tile = isLevelLayer(sprite) ? findTileAt(scene, index, pixel) : std::nullopt;
        return "It passes through " + (tile ? describeTile(sprite, *tile) : sprite.id) +
               (sprite.map.door == Door::Open ? ", an open door." : ", which does not stop it.");
    }
    return {};
}

ObstructionFinder::ObstructionFinder(const Walk& walk)
    : walk_(walk), cutOff_(findCutOffPositions(walk)), regions_(cutOff_, true, false) {
    addDoors();
    for (const WalkPinch& pinch : walk.pinches())
        byRegion_.emplace(
            regions_.at(pinch.behind),
            Obstruction{"the passage between " +
                            describeSolids(walk.level().scene(), pinch.passage.sides) + " is " +
                            describeShortfall(pinch.passage),
                        pinch.before, pinch.passage.middle});
    byRegion_.erase(-1);
}

void ObstructionFinder::addDoors() {
    const WalkLevel& level = walk_.level();
    ContactMarker marker(level.body());
    for (const WalkSolid& solid : level.solids()) {
        const Sprite& sprite = level.scene().scene().sprites[solid.sprite];
        if (sprite.map.door != Door::Closed)
            continue;
        const auto findTouching = [&](const Bitmap& positions) {
            return findMeetingPosition(solid.collider, level.body(), marker, walk_.space().area,
                                       positions, true);
        };
        const std::optional<Point> before = findTouching(walk_.reached());
        if (const std::optional<Point> behind = findTouching(cutOff_); before && behind)
            byRegion_.emplace(regions_.at(*behind),
                              Obstruction{"the door " + sprite.id + " is closed", before,
                                          toVec(solid.collider.bounds().centre())});
    }
}

Obstruction ObstructionFinder::find(const Collider& goal) const {
    const WalkLevel& level = walk_.level();
    const WalkSpace& space = walk_.space();
    ContactMarker marker(level.body());
    const auto findAmong = [&](const Bitmap& positions) {
        return findMeetingPosition(goal, level.body(), marker, space.area, positions);
    };
    const std::optional<Point> behind = findAmong(cutOff_);
    if (const auto known = byRegion_.find(behind ? regions_.at(*behind) : -1);
        known != byRegion_.end())
        return known->second;

    const Vec2 half = level.body().size() * 0.5;
    const Box bounds = goal.bounds();
    const Vec2 centre = toVec(bounds.topLeft()) + Vec2{bounds.width / 2.0, bounds.height / 2.0};
    const Vec2 wanted = centre - half - toVec(space.area.topLeft());
    const bool isAbove = walk_.jumps() != nullptr && wanted.y < 1;
    Obstruction found{.from = findNearestSetPixel(walk_.reached(), wanted.x, wanted.y)};
    if (!found.from)
        return {"there is no room for it on the map"};
    if (isAbove || findAmong(walk_.connected())) {
        found.reason = "no jump gets there";
        return found;
    }
    found.reason = "it lies off the map";
    // One axis at a time, since a slanted step would also meet the floor that the body stands on.
    const Vec2 apart = wanted - toVec(*found.from);
    std::array<Vec2, 2> directions{
        {{std::copysign(1.0, apart.x), 0}, {0, std::copysign(1.0, apart.y)}}};
    if (std::abs(apart.y) > std::abs(apart.x))
        std::swap(directions[0], directions[1]);
    constexpr int maxSteps = 8;
    for (const Vec2 direction : directions)
        for (int step = 1; step <= maxSteps && !found.at; ++step) {
            const Vec2 position = space.toWorld(*found.from) + direction * step;
            if (const std::optional<SolidName> solid = level.findSolidAt(position)) {
                found.reason = "the way is blocked by " + describeSolid(level.scene(), *solid);
                found.at = position + half + Vec2{half.x * direction.x, half.y * direction.y};
            }
        }
    if (!found.at && level.map().meets(bounds))
        found.reason = "it is blocked by a one-way shape";
    return found;
}

} // namespace hitscope
