#include <hitscope/scene/engine_shapes.h>

#include <hitscope/base/phrases.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/scene/hitbox_edits.h>

#include <QCryptographicHash>
#include <QFileInfo>

#include <set>

namespace hitscope {
namespace {

/// A shape that states no layers is exported with those that the engine gives by default.
bool matchesExportedLayers(const Hitbox& engine, const Hitbox& copy) {
    if (!engine.layers)
        return !copy.layers;
    const auto filter = [](const CollisionLayers& layers) {
        return std::tuple(layers.layer, layers.mask, layers.isMonitoring, layers.isMonitorable,
                          layers.group);
    };
    const CollisionLayers byDefault{.layer = 1, .mask = engine.layers->isMutual ? 255U : 1U};
    return filter(*engine.layers) == filter(copy.layers.value_or(byDefault));
}

/// Compares outlines within a tolerance, since an export rounds numbers, may start a polygon at any
/// corner, and writes a shape that its format lacks as a polygon.
bool matchesExportedShape(const Hitbox& engine, const Hitbox& copy) {
    constexpr double tolerance = 0.1;
    if (engine.role != copy.role || engine.isOff != copy.isOff || !haveSameOneWay(engine, copy) ||
        !matchesExportedLayers(engine, copy))
        return false;
    if (isAlike(engine.shape, copy.shape))
        return true;
    if (!engine.shape.isRegion() || !copy.shape.isRegion())
        return false;
    const auto liesOnOutline = [](const Ring& points, const Ring& outline) {
        return std::ranges::all_of(points, [&](Vec2 point) {
            return std::abs(signedDistance(outline, point)) <= tolerance;
        });
    };
    if ((engine.shape.low() - copy.shape.low()).length() > 2 * tolerance ||
        (engine.shape.high() - copy.shape.high()).length() > 2 * tolerance)
        return false;
    const Ring one = toPolygonRing(engine.shape, tolerance / 4);
    const Ring other = toPolygonRing(copy.shape, tolerance / 4);
    const auto isSameRing = [&](const Ring& a, const Ring& b) {
        return liesOnOutline(a, b) && liesOnOutline(b, a);
    };
    return isSameRing(one, other) &&
           std::ranges::equal(engine.shape.holes(), copy.shape.holes(), isSameRing);
}

/// The digest is saved in files, so it must be the same in every release.
QString hashShapes(const HitboxSheet& sheet) {
    QStringList words;
    for (const HitboxFrame& frame : sheet.frames) {
        words << frame.name;
        for (const Hitbox& hitbox : frame.shapes) {
            if (hitbox.isOff)
                continue;
            words << QString::number(static_cast<int>(hitbox.role))
                  << QString::number(static_cast<int>(hitbox.shape.kind()));
            for (const double number : hitbox.shape.numbers())
                words << decimal(number, 3);
            for (const Ring& hole : hitbox.shape.holes())
                for (const Vec2 corner : hole)
                    words << decimal(corner.x, 3) << decimal(corner.y, 3);
            if (const auto& layers = hitbox.layers)
                words << QString::number(layers->layer) << QString::number(layers->mask);
            if (hitbox.oneWay)
                words << decimal(hitbox.oneWay->x, 3) << decimal(hitbox.oneWay->y, 3);
        }
    }
    return QCryptographicHash::hash(words.join(' ').toUtf8(), QCryptographicHash::Md5)
        .left(6)
        .toHex();
}

} // namespace

bool haveSameShapes(const HitboxSheet& copy, const HitboxSheet& engine, const Art* art) {
    const int frames = art != nullptr ? static_cast<int>(art->frames.size()) : 1;
    for (int frame = 0; frame < frames; ++frame) {
        // An export may make a variant of a frame, and leaves alone one that the copy does not
        // name.
        if (art != nullptr && art->frames[frame].variantOf >= 0 &&
            copy.findFrameEntry(art, frame) < 0)
            continue;
        Hitboxes unmatched = engine.shapesForFrame(art, frame);
        for (const Hitbox& own : copy.shapesForFrame(art, frame)) {
            const auto match = std::ranges::find_if(unmatched, [&](const Hitbox& exported) {
                return matchesExportedShape(exported, own);
            });
            if (match == unmatched.end())
                return false;
            unmatched.erase(match);
        }
        // An export leaves alone a shape that is off, unless the copy has it too.
        if (!std::ranges::all_of(unmatched, &Hitbox::isOff))
            return false;
    }
    return true;
}

const HitboxSheet* replacedEngineShapes(const Sprite& sprite) {
    const HitboxSheetPtr& engine = sprite.loaded.engineShapes;
    if (!engine || engine->failure || !sprite.hitboxes || sprite.hitboxes->isForeign)
        return nullptr;
    // Aseprite's slices often mark pivots and panels, and then no game tests them.
    const bool areSlices =
        sprite.loaded.art && sprite.loaded.art->slices && engine == sprite.loaded.art->shapes;
    return areSlices && !sprite.hitboxes->copySource ? nullptr : engine.get();
}

CopyState copyState(const Sprite& sprite) {
    const HitboxSheet* engine = replacedEngineShapes(sprite);
    if (engine == nullptr || haveSameShapes(*sprite.hitboxes, *engine, sprite.loaded.art.get()))
        return CopyState::Same;
    if (!sprite.hitboxes->copySource)
        return CopyState::Differs;
    return sprite.hitboxes->copySource->digest == hashShapes(*engine)
               ? CopyState::NotExported
               : CopyState::EngineFileChanged;
}

QString describeCopyMismatch(const Sprite& sprite) {
    const CopyState state = copyState(sprite);
    if (state == CopyState::Same)
        return {};
    const QString& path = sprite.hitboxes->file.path;
    const QString copy = path.isEmpty() ? "the scene" : QFileInfo(path).fileName();
    const QString engine = QFileInfo(sprite.loaded.engineShapes->file.path).fileName();
    if (state == CopyState::NotExported)
        return QString("The shapes in %1 are not yet exported: export them into %2.")
            .arg(copy, engine);
    if (state == CopyState::EngineFileChanged)
        return QString("%2 has changed since its shapes were copied to %1: reload them from it.")
            .arg(copy, engine);
    return QString("The shapes in %1 differ from those in %2: export them if they are right, or "
                   "else reload them from %2.")
        .arg(copy, engine);
}

void recordCopySource(HitboxSheet& copy, const HitboxSheet& engine) {
    const bool isOwnArt = engine.file.path == copy.image.path;
    copy.copySource = {isOwnArt ? FilePath() : FilePath{engine.file.path}, hashShapes(engine)};
}

void refreshCopySource(HitboxSheet& copy, const HitboxSheet& engine, const Art* art) {
    if (!engine.failure && engine.hasShapes() && haveSameShapes(copy, engine, art))
        recordCopySource(copy, engine);
}

Sprite withEngineShapes(Sprite sprite) {
    if (replacedEngineShapes(sprite) == nullptr)
        return sprite;
    const bool areInArt =
        sprite.loaded.art && sprite.loaded.engineShapes == sprite.loaded.art->shapes;
    sprite.hitboxes = areInArt ? nullptr : sprite.loaded.engineShapes;
    return sprite;
}

std::optional<Scene> withEngineShapes(const Scene& scene) {
    if (scene.settings.test != PairTest::Hitboxes || spritesWithDifferingCopies(scene).empty())
        return std::nullopt;
    Scene inGame = scene;
    for (int index = 0; index < scene.sprites.size(); ++index)
        if (replacedEngineShapes(scene.sprites[index]) != nullptr)
            inGame.sprites.edit(index) = withEngineShapes(scene.sprites[index]);
    return inGame;
}

std::vector<int> spritesWithDifferingCopies(const Scene& scene) {
    std::vector<int> indices;
    std::set<std::pair<const HitboxSheet*, const HitboxSheet*>> compared;
    for (int index = 0; index < scene.sprites.size(); ++index) {
        const Sprite& sprite = scene.sprites[index];
        const HitboxSheet* engine = replacedEngineShapes(sprite);
        if (engine != nullptr && compared.emplace(sprite.hitboxes.get(), engine).second &&
            copyState(sprite) != CopyState::Same)
            indices.push_back(index);
    }
    return indices;
}

} // namespace hitscope
