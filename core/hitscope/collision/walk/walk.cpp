#include <hitscope/collision/walk/walk.h>

#include <hitscope/base/phrases.h>
#include <hitscope/collision/walk/contact_marker.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/pixel/bit_algebra.h>

namespace hitscope {
namespace {

constexpr const char* fractionDoubt = "the way there is open only at a fraction of a pixel";

} // namespace

std::optional<Point> findMeetingPosition(const Collider& collider, const WalkBody& body,
                                         ContactMarker& marker, const Box& area,
                                         const Bitmap& among, bool touches) {
    const Box near = intersection(body.findPositionsNear(collider.bounds()).grown(2), area);
    if (near.empty())
        return std::nullopt;
    Bitmap candidates = cropped(among, near.moved(-area.topLeft()));
    if (candidates.count() == 0)
        return std::nullopt;
    const Bitmap contacts = marker.markContacts(collider, near);
    intersectBitmap(candidates, touches ? grown(contacts, 1) : contacts);
    const std::optional<Point> nearest =
        findNearestSetPixel(candidates, (near.width - 1) / 2.0, (near.height - 1) / 2.0);
    return nearest ? std::optional(*nearest + near.topLeft() - area.topLeft()) : std::nullopt;
}

Walk::Walk(const PreparedScene& scene, int sprite, double slack, const Progress& progress)
    : level_(scene, sprite), movement_(scene.scene().sprites[sprite].physics.movement) {
    if (level_.map().empty())
        throw InputError(
            {}, {},
            "nothing in the scene stops " + scene.objectId({true, sprite}) +
                ", and it has no board; add a level or a wall, or make a sprite fixed");
    space_ = buildWalkSpace(level_, findWalkArea(level_, movement_),
                            {.isSideView = movement_.jump.has_value()}, progress);
    addStart(level_.body().position(), true);
    for (const Vec2 start : movement_.starts)
        addStart(level_.body().toBodyPosition(start), false);
    connected_ = floodFill(space_.grid, starts_);
    progress.report(0.2);
    if (movement_.jump) {
        jumps_ = searchJumps(space_, movement_, starts_, progress);
        jumpPaths_.emplace(space_, movement_, *jumps_);
    }
    progress.report(0.7);
    std::ranges::copy(findExits(level_, space_, reached(), starts_, movement_.jump.has_value()),
                      std::back_inserter(exits_));
    pinches_ = findPinches(level_, space_, {starts_, reached(), connected_}, slack, progress);
    addDoubtOfPinches(progress);
    addDoubtOfMovingSprites(progress);
}

void Walk::addStart(Vec2 position, bool isOwn) {
    const Vec2 local = position - toVec(space_.area.topLeft());
    const Point rounded = pixelAt(local + Vec2{0.5, 0.5});
    if (!space_.grid.free.box().grown(-1).contains(rounded)) {
        const bool isBelow = rounded.y >= space_.area.height - 1;
        exits_.push_back({rounded, rounded, movement_.jump && isBelow});
        return;
    }
    const std::optional<Point> nearest = findNearestSetPixel(space_.grid.free, local.x, local.y);
    if (nearest)
        starts_.push_back(*nearest);
    const bool isNear = nearest && (toVec(*nearest) - local).length() <= 1;
    if (isOwn && !isNear)
        embeddedIn_ = level_.findEmbeddingSolid(position);
}

void Walk::addDoubtOfPinches(const Progress& progress) {
    std::vector<Point> seeds;
    for (const WalkPinch& pinch : pinches_)
        if (pinch.passage.shortBy == 0)
            seeds.push_back(pinch.behind);
    if (seeds.empty())
        return;
    // More such passages may follow, so the fill is that of a body that passes them all.
    MoveGrid smaller =
        buildWalkSpace(level_, space_.area, {.shrink = wholePixelMargin}, progress).grid;
    subtractBitmap(smaller.free, grown(connected_, 2));
    smaller.free.draw(space_.grid.free, {});
    subtractBitmap(smaller.free, connected_);
    Bitmap behind = floodFill(smaller, seeds);
    // What lies behind may be connected by a way that gravity rules out.
    std::erase_if(seeds, [&](Point seed) { return !connected_.get(seed); });
    if (movement_.jump && !seeds.empty())
        behind.draw(searchJumps(space_, movement_, seeds, progress).reached, {});
    doubts_.push_back({std::move(behind), fractionDoubt});
}

void Walk::addDoubtOfMovingSprites(const Progress& progress) {
    ContactMarker marker(level_.body());
    QStringList names;
    for (const int sprite : level_.movingSprites())
        if (findMeetingPosition(level_.makeCollider({true, sprite}), level_.body(), marker,
                                space_.area, connected_, true))
            names << level_.scene().objectId({true, sprite});
    if (names.isEmpty())
        return;
    const WalkSpace without =
        buildWalkSpace(level_, space_.area, {.hasMovingSolids = false}, progress);
    doubts_.push_back({floodFill(without.grid, starts_),
                       "the movement of " + listFirstFew(names) + " is not modelled"});
}

QString Walk::findDoubt(Point position) const {
    for (const Doubt& doubt : doubts_)
        if (doubt.positions.get(position))
            return doubt.reason;
    return {};
}

QString Walk::findDoubtAboutExits(bool isFall) const {
    for (const WalkPinch& pinch : pinches_)
        if (pinch.passage.shortBy == 0 && space_.offMap.get(pinch.behind) &&
            isFall == (movement_.jump && pinch.behind.y == space_.area.height - 1))
            return fractionDoubt;
    for (const std::vector<MapExit>& opening : space_.openings)
        for (const MapExit& exit : opening)
            if (isFall == (movement_.jump && exit.direction == Direction::Down))
                if (QString doubt = findDoubt(exit.from); !doubt.isEmpty())
                    return doubt;
    return {};
}

bool Walk::meetsInFall(const Collider& collider, Vec2 from) const {
    const WalkBody& body = level_.body();
    Box column = pixelsBetween(from, from + body.size());
    column.height = Collider::everywhere.bottom() - column.y;
    return collider.anyPartIn(
        intersection(column, collider.bounds()), [&](const PlacedHitbox& part) {
            std::vector<Span> times;
            for (const PlacedHitbox& bodyPart : body.parts())
                addMeetingTimes(part.placed, moved(bodyPart.placed, from), {0, 1}, times);
            return std::ranges::any_of(times, [](Span span) { return span.to > 0; });
        });
}

WalkTarget Walk::judgeTarget(ObjectRef object, ContactMarker& marker) const {
    const Collider collider = level_.makeCollider(object);
    const bool isSolid =
        std::ranges::binary_search(level_.solids(), object.sprite(), {}, &WalkSolid::sprite);
    const auto findAmong = [&](const Bitmap& positions) {
        return findMeetingPosition(collider, level_.body(), marker, space_.area, positions,
                                   isSolid);
    };
    if (const std::optional<Point> position = findAmong(reached()))
        return {object, true, *position};

    const Box covered = level_.body().cover(space_.area.grown(-1));
    const Box bounds = collider.bounds();
    // A side view's area ends where the highest jump does.
    const bool isAbove = jumps_ && bounds.x >= covered.x && bounds.right() <= covered.right() &&
                         bounds.bottom() <= covered.bottom();
    if (!covered.encloses(bounds) && !isAbove && !exits_.empty()) {
        for (const WalkExit& exit : exits_)
            if (exit.isFall && meetsInFall(collider, space_.toWorld(exit.from)))
                return {object, true, exit.from};
        return {.object = object, .doubt = "it lies off the map, where the search ends"};
    }
    for (const Doubt& doubt : doubts_)
        if (findAmong(doubt.positions) ||
            (isAbove && bounds.y < covered.y && doubt.positions.get({space_.area.width / 2, 1})))
            return {.object = object, .doubt = doubt.reason};
    if (starts_.empty() && !exits_.empty())
        return {.object = object, .doubt = "the body starts off the map, where the search ends"};
    return {object, false};
}

std::vector<WalkTarget> Walk::judgeTargets(const std::vector<ObjectRef>& objects,
                                           const Progress& progress) const {
    ContactMarker marker(level_.body());
    std::vector<WalkTarget> targets;
    for (const ObjectRef object : objects) {
        progress.check();
        targets.push_back(judgeTarget(object, marker));
    }
    return targets;
}

std::vector<Point> Walk::findPath(Point goal) const {
    if (jumpPaths_)
        return jumpPaths_->findPath(goal);
    std::call_once(gridPathsMade_, [this] { gridPaths_.emplace(space_.grid, starts_); });
    return gridPaths_->findPath(goal);
}

int Walk::findSensorInFall(const WalkExit& fall) const {
    // What hangs over the pit is not met on the way down.
    Point top = fall.from;
    for (const Point position : findPath(fall.from))
        if (fall.isFall && space_.supported.get(position))
            top.y = position.y;
    int widest = -1;
    int width = 0;
    for (const ObjectRef target : level_.targets()) {
        if (!target.isSprite)
            continue;
        const Collider collider = level_.makeCollider(target);
        const auto isBody = [](const PlacedHitbox& part) { return part.role == HitboxRole::Body; };
        if (collider.bounds().width > width && meetsInFall(collider, space_.toWorld(top)) &&
            std::ranges::none_of(collider.listRepresentatives(), isBody)) {
            widest = target.index;
            width = collider.bounds().width;
        }
    }
    return widest;
}

} // namespace hitscope
