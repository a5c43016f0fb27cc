#include <hitscope/scene/scene.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/geometry/rings.h>

#include <numbers>

namespace hitscope {

Vec2 Pose::turn() const {
    const double degrees = std::fmod(rotation, 360.0);
    if (std::fmod(degrees, 90.0) == 0) {
        constexpr std::array<Vec2, 4> quarters{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
        return quarters[static_cast<int>(degrees / 90 + 4) % 4];
    }
    const double radians = degrees * std::numbers::pi / 180;
    return {std::cos(radians), std::sin(radians)};
}

Vec2 Pose::toWorld(Vec2 framePoint) const {
    const auto [cosine, sine] = turn();
    const double u = (framePoint.x - origin.x) * scale.x;
    const double v = (framePoint.y - origin.y) * scale.y;
    return Vec2{u * cosine - v * sine, u * sine + v * cosine} + position;
}

Vec2 Pose::toFrame(Vec2 worldPoint) const {
    const auto [cosine, sine] = turn();
    const Vec2 offset = worldPoint - position;
    return Vec2{(offset.x * cosine + offset.y * sine) / scale.x,
                (offset.y * cosine - offset.x * sine) / scale.y} +
           origin;
}

void Sprite::setLoaded(LoadedArt art) {
    loaded = std::move(art);
    const Vec2 scale = loaded.fileScale();
    if (loaded.failure || fileScale.isIgnored || scale == fileScale.applied)
        return;
    pose.scale = snapped({pose.scale.x / fileScale.applied.x * scale.x,
                          pose.scale.y / fileScale.applied.y * scale.y},
                         1e12);
    fileScale.applied = scale;
}

std::shared_ptr<const Hitboxes> Sprite::shapes() const {
    const HitboxSheetPtr& all = sheet();
    if (!all || !loaded.picture || !(all->hasShapes() || all->neverUsesBox))
        return nullptr;
    const Hitboxes& listed = all->shapesForFrame(loaded.art.get(), loaded.frame);
    if (std::ranges::none_of(listed, &Hitbox::isOff))
        return {all, &listed};
    const auto switchedOn = std::make_shared<Hitboxes>();
    for (const Hitbox& hitbox : listed)
        if (!hitbox.isOff || physics.shapesOn.contains(hitbox.name))
            switchedOn->emplace_back(hitbox).isOff = false;
    return switchedOn;
}

HitboxSheet withFilterOnShapes(HitboxSheet sheet, const CollisionFilter& filter) {
    for (HitboxFrame& frame : sheet.frames)
        for (Hitbox& hitbox : frame.shapes) {
            if (!hitbox.layers)
                hitbox.layers = filter.layers;
            if (filter.isSensor && hitbox.role == HitboxRole::Body)
                hitbox.role = HitboxRole::Sensor;
            if (filter.isOneWay && hitbox.role == HitboxRole::Body && !hitbox.oneWay)
                hitbox.oneWay = Vec2{0, 1};
        }
    sheet.usesFormat2 = sheet.usesFormat2 || filter != CollisionFilter();
    return sheet;
}

bool isLevelLayer(const Sprite& sprite) {
    const auto* art = std::get_if<LayerArt>(&sprite.art);
    return art != nullptr && !art->layer.startsWith("tile:");
}

bool isMapPicture(const Sprite& sprite) {
    const bool isPainted =
        std::holds_alternative<EmbeddedArt>(sprite.art) && sprite.group == "walls";
    return sprite.map.isModule || sprite.solid.obstacles || isPainted;
}

bool isFixed(const Sprite& sprite) {
    if (sprite.physics.fixed)
        return *sprite.physics.fixed;
    // A level's entities are drawn as shapes too, and are outside the level's group.
    if (std::holds_alternative<Shape>(sprite.art))
        return sprite.source.empty() || !sprite.group.isEmpty();
    return isLevelLayer(sprite) || isMapPicture(sprite) || sprite.loaded.tileObjectShapes ||
           sprite.physics.embeddedTiles;
}

bool Scene::isGoneFromLevel(const LevelSource& source) const {
    return import && !source.empty() &&
           !import->layers.value(source.layer).stamps.contains(source.object);
}

std::optional<Engine> findEngineOfArt(const Scene& scene) {
    for (const Sprite& sprite : scene.sprites)
        if (sprite.loaded.art && sprite.loaded.art->engine)
            return sprite.loaded.art->engine;
    return std::nullopt;
}

OutOfView ViewCone::misses(Point offset) const {
    constexpr double epsilon = 1e-7;
    const Vec2 to = toVec(offset);
    if (range && dot(to, to) > *range * *range)
        return OutOfView::ByRange;
    if (angle >= 360)
        return OutOfView::No;
    const bool afterStart = cross(Pose{.rotation = facing - angle / 2}.turn(), to) >= -epsilon;
    const bool beforeEnd = cross(Pose{.rotation = facing + angle / 2}.turn(), to) <= epsilon;
    // A cone wider than a half-plane is the union of the two half-planes, not their intersection.
    const bool isInCone = angle > 180 ? afterStart || beforeEnd : afterStart && beforeEnd;
    return isInCone ? OutOfView::No : OutOfView::ByCone;
}

bool Scene::testsGroups(const QString& a, const QString& b) const {
    const auto matchesGroups = [&](const GroupPair& pair) {
        return (pair.first == a && pair.second == b) || (pair.first == b && pair.second == a);
    };
    return std::ranges::none_of(untestedGroups, matchesGroups) &&
           (!testedGroups || std::ranges::any_of(*testedGroups, matchesGroups));
}

std::int64_t Scene::lineCount() const {
    return lines ? lines->size() : std::int64_t{pieces.size()} * (pieces.size() - 1) / 2;
}

SharedList<Line> Scene::allLines() const {
    if (lines)
        return *lines;
    SharedList<Line> all;
    for (int from = 0; from < pieces.size(); ++from)
        for (int to = from + 1; to < pieces.size(); ++to)
            all.push_back({pieces[from].id, pieces[to].id});
    return all;
}

QString describeBrokenLimit(const Sprite& sprite) {
    const Pose& pose = sprite.pose;
    const auto within = [](Vec2 v, double limit) {
        return std::abs(v.x) <= limit && std::abs(v.y) <= limit;
    };
    const auto tooFar = [] {
        return "it lies past the limit of ±" + grouped(limits::coordinate) + " on coordinates";
    };
    if (pose.scale.x == 0 || pose.scale.y == 0)
        return "its scale must not be 0";
    if (sprite.solid.threshold &&
        (*sprite.solid.threshold < 1 || *sprite.solid.threshold > limits::threshold))
        return "its threshold must be within the limit of 1 to 255";
    if (!std::isfinite(pose.rotation) || !std::isfinite(pose.scale.x) ||
        !std::isfinite(pose.scale.y))
        return "its rotation and scale must be finite numbers";
    if (!within(pose.position, limits::coordinate) || !within(pose.origin, limits::coordinate) ||
        !within(sprite.velocity, limits::coordinate))
        return tooFar();

    const Box frame = sprite.loaded.picture ? sprite.loaded.picture->box() : Box{};
    const Vec2 turn = pose.turn();
    const Vec2 scaled{std::abs(frame.width * pose.scale.x), std::abs(frame.height * pose.scale.y)};
    const Vec2 size{std::abs(scaled.x * turn.x) + std::abs(scaled.y * turn.y),
                    std::abs(scaled.x * turn.y) + std::abs(scaled.y * turn.x)};
    const bool isOfLevel =
        std::holds_alternative<LayerArt>(sprite.art) || !findLevelNode(sprite).isEmpty();
    if (!isOfLevel && !within(size, limits::side + 1e-6))
        return QString("it would be %1×%2 px, and the limit for a side is %3 px")
            .arg(decimal(size.x, 1), decimal(size.y, 1), grouped(limits::side));
    // A sprite at the last coordinate still reaches past it, so its corners get twice the room.
    for (const int x : {0, frame.width})
        for (const int y : {0, frame.height})
            if (!within(pose.toWorld(toVec({x, y})), 2.0 * limits::coordinate))
                return tooFar();
    return {};
}

} // namespace hitscope
