#include <hitscope/maps/modules.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/scene/edits.h>

#include <QtMath>

#include <span>

namespace hitscope {
namespace {

Vec2 frameSizeOf(const Sprite& sprite) {
    return sprite.loaded.picture
               ? toVec({sprite.loaded.picture->box().width, sprite.loaded.picture->box().height})
               : Vec2();
}

/// Back to front. They are copies, so that the scene can be edited meanwhile.
std::vector<Sprite> modulesOf(const Scene& scene) {
    std::vector<Sprite> modules;
    std::ranges::copy_if(scene.sprites, std::back_inserter(modules), isModule);
    return modules;
}

QString moduleAt(const std::vector<Sprite>& modules, Vec2 world) {
    QString front;
    for (const Sprite& module : modules)
        if (const Vec2 at = module.pose.toFrame(world), size = frameSizeOf(module);
            at.x >= 0 && at.y >= 0 && at.x <= size.x && at.y <= size.y)
            front = module.id;
    return front;
}

double bearingOf(Vec2 way) {
    return qRadiansToDegrees(std::atan2(way.y, way.x));
}

/// What a module's move does to the things on it.
struct Carry {
    Pose from;
    Pose to;

    bool isShift() const { return from.rotation == to.rotation && from.scale == to.scale; }
    Vec2 point(Vec2 world) const { return tidied(to.toWorld(from.toFrame(world))); }
    Vec2 way(Vec2 along) const {
        return Pose{{}, to.rotation, to.scale}.toWorld(
            Pose{{}, from.rotation, from.scale}.toFrame(along));
    }

    void move(Sprite& sprite) const {
        Pose& pose = sprite.pose;
        pose.position = point(pose.position);
        if (isShift())
            return;
        const Pose axes{{}, pose.rotation, pose.scale};
        const Vec2 across = way(axes.toWorld({1, 0})), down = way(axes.toWorld({0, 1}));
        pose.rotation = tidied({bearingOf(across), 0}).x;
        pose.scale = tidied({across.length(), cross(across, down) / across.length()});
    }

    void move(Piece& piece) const {
        piece.position = point(piece.position);
        if (!isShift() && piece.view.angle < 360)
            piece.view.facing =
                tidied({bearingOf(way(Pose{.rotation = piece.view.facing}.turn())), 0}).x;
    }
};

Pose placingOf(const Sprite& sprite) {
    return sprite.pose;
}
Pose placingOf(const Piece& piece) {
    return {piece.position};
}
Vec2 standingPoint(const Sprite& sprite) {
    return sprite.pose.toWorld(frameSizeOf(sprite) * 0.5);
}
Vec2 standingPoint(const Piece& piece) {
    return piece.position;
}
bool canRide(const Sprite& sprite) {
    return !sprite.map.isModule && !std::holds_alternative<LayerArt>(sprite.art);
}
bool canRide(const Piece& /*piece*/) {
    return true;
}

struct Settling {
    std::vector<Sprite> modules;
    QHash<QString, Carry> carries{};
    bool hasNewModule = false;

    template <typename Thing>
    void settle(const SharedList<Thing>& before, SharedList<Thing>& after) const {
        QHash<QString, Pose> placings;
        for (const Thing& thing : before)
            placings.insert(thing.id, placingOf(thing));
        for (int index = 0; index < after.size(); ++index) {
            const Thing& thing = after[index];
            const auto old = placings.constFind(thing.id);
            const bool isNew = old == placings.cend();
            const bool hasMoved = !isNew && *old != placingOf(thing);
            const bool hasModule =
                std::ranges::find(modules, moduleId(thing), &Sprite::id) != modules.end();
            if (const auto carry = carries.constFind(moduleId(thing));
                carry != carries.cend() && canRide(thing)) {
                if (!isNew && !hasMoved)
                    carry->move(after.edit(index));
            } else if (hasMoved || !canRide(thing) ||
                       (!hasModule && (isNew || hasNewModule || !moduleId(thing).isEmpty()))) {
                if (const QString under =
                        canRide(thing) ? moduleAt(modules, standingPoint(thing)) : QString();
                    under != moduleId(thing))
                    moduleId(after.edit(index)) = under;
            }
        }
    }
};

/// A paint program easily leaves a few clear pixels in a map.
bool isAllButOpaque(const Picture& picture) {
    const Box& box = picture.box();
    std::int64_t spare = box.area() / 10'000;
    for (int y = 0; y < box.height && spare >= 0; y += 64) {
        const QImage band = picture.read(intersection(box, {0, y, box.width, 64}));
        for (int row = 0; row < band.height(); ++row)
            spare -= std::ranges::count_if(std::span(texelRow(band, row), box.width),
                                           [](QRgb texel) { return qAlpha(texel) != 255; });
    }
    return spare >= 0;
}

} // namespace

bool looksLikeMap(const Sprite& sprite) {
    constexpr int leastSide = 256;
    const Vec2 size = frameSizeOf(sprite);
    return std::min(size.x, size.y) >= leastSide && !sprite.loaded.hasFrames() && !sprite.sheet() &&
           ((sprite.loaded.art && !sprite.loaded.art->hasAlpha) ||
            isAllButOpaque(*sprite.loaded.picture));
}

void makeModule(Scene& scene, int sprite, std::shared_ptr<const ObstacleRule> rule) {
    const QString group = rule ? wallGroupOf(scene) : scene.sprites[sprite].group;
    Sprite& module = scene.sprites.edit(sprite);
    module.map.isModule = true;
    module.collides = module.blocksSight = rule != nullptr;
    module.solid.obstacles = std::move(rule);
    module.group = group;
}

void leaveBoardIfCutOut(Sprite& sprite) {
    const bool isBackdrop =
        sprite.map.isModule && !sprite.solid.obstacles && !sprite.collides && !sprite.blocksSight;
    if (isBackdrop && (sprite.solid.alpha != AlphaRule() || sprite.loaded.hasFrames())) {
        sprite.map.isModule = false;
        sprite.collides = true;
    }
}

std::pair<Vec2, Vec2> extentOf(const Sprite& sprite) {
    const Vec2 size = frameSizeOf(sprite);
    const Pose& pose = sprite.pose;
    return cornersOf({pose.toWorld({}), pose.toWorld({size.x, 0}), pose.toWorld(size),
                      pose.toWorld({0, size.y})});
}

Vec2 moduleSnap(const Scene& scene, const QStringList& moved, Vec2 move, double reach) {
    const std::vector<Sprite> modules = modulesOf(scene);
    Vec2 best{HUGE_VAL, HUGE_VAL};
    for (const Sprite& own : modules)
        for (const Sprite& other : modules) {
            if (!moved.contains(own.id) || moved.contains(other.id))
                continue;
            const Vec2 low = extentOf(own).first + move, high = extentOf(own).second + move;
            const auto [otherLow, otherHigh] = extentOf(other);
            if (std::max({low.x - otherHigh.x, otherLow.x - high.x, low.y - otherHigh.y,
                          otherLow.y - high.y}) > reach)
                continue;
            for (const Vec2 by :
                 {otherHigh - low, otherLow - high, otherLow - low, otherHigh - high})
                for (const auto axis : {&Vec2::x, &Vec2::y})
                    if (std::abs(by.*axis) <= reach && std::abs(by.*axis) < std::abs(best.*axis))
                        best.*axis = by.*axis;
        }
    return {std::isfinite(best.x) ? best.x : 0, std::isfinite(best.y) ? best.y : 0};
}

void settleOnModules(const Scene& before, Scene& after) {
    const std::vector<Sprite> earlier = modulesOf(before);
    Settling settling{modulesOf(after)};
    if (earlier.empty() && settling.modules.empty())
        return;
    for (const Sprite& module : settling.modules) {
        const auto old = std::ranges::find(earlier, module.id, &Sprite::id);
        settling.hasNewModule = settling.hasNewModule || old == earlier.end();
        if (old != earlier.end() && old->pose != module.pose)
            settling.carries.insert(module.id, {old->pose, module.pose});
    }
    settling.settle(before.sprites, after.sprites);
    settling.settle(before.pieces, after.pieces);
    for (LeakNote& note : after.leakNotes)
        if (const auto carry = settling.carries.constFind(moduleAt(earlier, note.at));
            carry != settling.carries.cend())
            note.at = carry->point(note.at);
}

} // namespace hitscope
