#include <hitscope/maps/modules.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/scene/edits.h>

#include <QtMath>

#include <span>

namespace hitscope {
namespace {

Vec2 spriteFrameSize(const Sprite& sprite) {
    return sprite.loaded.picture
               ? toVec({sprite.loaded.picture->box().width, sprite.loaded.picture->box().height})
               : Vec2();
}

/// Back to front. They are copies, so that the scene can be edited meanwhile.
std::vector<Sprite> collectModules(const Scene& scene) {
    std::vector<Sprite> modules;
    std::ranges::copy_if(scene.sprites, std::back_inserter(modules), isModule);
    return modules;
}

QString findModuleAt(const std::vector<Sprite>& modules, Vec2 world) {
    QString front;
    for (const Sprite& module : modules)
        if (const Vec2 at = module.pose.toFrame(world), size = spriteFrameSize(module);
            at.x >= 0 && at.y >= 0 && at.x <= size.x && at.y <= size.y)
            front = module.id;
    return front;
}

/// The change of a module's pose, which is applied to the sprites and pieces on it.
struct ModuleTransform {
    Pose from;
    Pose to;

    bool isTranslation() const { return from.rotation == to.rotation && from.scale == to.scale; }
    Vec2 mapPoint(Vec2 world) const { return roundToNineDecimals(to.toWorld(from.toFrame(world))); }
    Vec2 mapDirection(Vec2 along) const {
        return Pose{{}, to.rotation, to.scale}.toWorld(
            Pose{{}, from.rotation, from.scale}.toFrame(along));
    }

    void move(Sprite& sprite) const {
        Pose& pose = sprite.pose;
        pose.position = mapPoint(pose.position);
        if (isTranslation())
            return;
        const Pose axes{{}, pose.rotation, pose.scale};
        const Vec2 across = mapDirection(axes.toWorld({1, 0}));
        const Vec2 down = mapDirection(axes.toWorld({0, 1}));
        pose.rotation = snapped(toHeadingDegrees(across), 1e9);
        pose.scale = roundToNineDecimals({across.length(), cross(across, down) / across.length()});
    }

    void move(Piece& piece) const {
        piece.position = mapPoint(piece.position);
        if (!isTranslation() && piece.view.angle < 360) {
            const Vec2 facing = mapDirection(Pose{.rotation = piece.view.facing}.turn());
            piece.view.facing = snapped(toHeadingDegrees(facing), 1e9);
        }
    }
};

Pose objectPose(const Sprite& sprite) {
    return sprite.pose;
}
Pose objectPose(const Piece& piece) {
    return {piece.position};
}
Vec2 anchorPoint(const Sprite& sprite) {
    return sprite.pose.toWorld(spriteFrameSize(sprite) * 0.5);
}
Vec2 anchorPoint(const Piece& piece) {
    return piece.position;
}
bool canAttach(const Sprite& sprite) {
    return !sprite.map.isModule && !std::holds_alternative<LayerArt>(sprite.art);
}
bool canAttach(const Piece& /*piece*/) {
    return true;
}

/// After an edit, moves objects with their module, or attaches them to the module under them.
struct AttachmentUpdater {
    std::vector<Sprite> modules;
    QHash<QString, ModuleTransform> transforms{};
    bool hasNewModule = false;

    template <typename Object>
    void update(const SharedList<Object>& before, SharedList<Object>& after) const {
        QHash<QString, Pose> oldPoses;
        for (const Object& object : before)
            oldPoses.insert(object.id, objectPose(object));
        for (int index = 0; index < after.size(); ++index) {
            const Object& object = after[index];
            const auto old = oldPoses.constFind(object.id);
            const bool isNew = old == oldPoses.cend();
            const bool hasMoved = !isNew && *old != objectPose(object);
            const bool hasModule =
                std::ranges::find(modules, moduleId(object), &Sprite::id) != modules.end();
            if (const auto transform = transforms.constFind(moduleId(object));
                transform != transforms.cend() && canAttach(object)) {
                if (!isNew && !hasMoved)
                    transform->move(after.edit(index));
                continue;
            }
            const bool mayGainModule =
                !hasModule && (isNew || hasNewModule || !moduleId(object).isEmpty());
            if (!canAttach(object) || hasMoved || mayGainModule) {
                const QString under =
                    canAttach(object) ? findModuleAt(modules, anchorPoint(object)) : QString();
                if (under != moduleId(object))
                    moduleId(after.edit(index)) = under;
            }
        }
    }
};

/// Allows one pixel in 10,000 not to be opaque, since a paint program easily leaves a few.
bool isAlmostOpaque(const Picture& picture) {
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
    constexpr int minSide = 256;
    const Vec2 size = spriteFrameSize(sprite);
    return std::min(size.x, size.y) >= minSide && !sprite.loaded.hasFrames() && !sprite.sheet() &&
           ((sprite.loaded.art && !sprite.loaded.art->hasAlpha) ||
            isAlmostOpaque(*sprite.loaded.picture));
}

void makeModule(Scene& scene, int sprite, std::shared_ptr<const ObstacleRule> rule) {
    const QString group = rule ? ensureWallGroup(scene) : scene.sprites[sprite].group;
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

std::pair<Vec2, Vec2> computeFrameBounds(const Sprite& sprite) {
    const Vec2 size = spriteFrameSize(sprite);
    const Pose& pose = sprite.pose;
    return computeMinMaxCorners({pose.toWorld({}), pose.toWorld({size.x, 0}), pose.toWorld(size),
                                 pose.toWorld({0, size.y})});
}

Vec2 computeModuleSnap(const Scene& scene, const QStringList& moved, Vec2 move, double reach) {
    const std::vector<Sprite> modules = collectModules(scene);
    Vec2 best{HUGE_VAL, HUGE_VAL};
    for (const Sprite& own : modules)
        for (const Sprite& other : modules) {
            if (!moved.contains(own.id) || moved.contains(other.id))
                continue;
            const Vec2 low = computeFrameBounds(own).first + move,
                       high = computeFrameBounds(own).second + move;
            const auto [otherLow, otherHigh] = computeFrameBounds(other);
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

void updateModuleAttachments(const Scene& before, Scene& after) {
    const std::vector<Sprite> earlier = collectModules(before);
    AttachmentUpdater updater{collectModules(after)};
    if (earlier.empty() && updater.modules.empty())
        return;
    for (const Sprite& module : updater.modules) {
        const auto old = std::ranges::find(earlier, module.id, &Sprite::id);
        updater.hasNewModule = updater.hasNewModule || old == earlier.end();
        if (old != earlier.end() && old->pose != module.pose)
            updater.transforms.insert(module.id, {old->pose, module.pose});
    }
    updater.update(before.sprites, after.sprites);
    updater.update(before.pieces, after.pieces);
    for (LeakNote& note : after.leakNotes)
        if (const auto transform = updater.transforms.constFind(findModuleAt(earlier, note.at));
            transform != updater.transforms.cend())
            note.at = transform->mapPoint(note.at);
}

} // namespace hitscope
