#include <hitscope/studies/audit/levels/collider_faults.h>

#include <hitscope/base/phrases.h>
#include <hitscope/collision/shape_rules.h>
#include <hitscope/collision/walk/walk_level.h>
#include <hitscope/formats/name_words.h>

namespace hitscope {
namespace {

/// The body first, and then only the walls near it, since a level may have thousands of both.
PreparedScene makeSurroundings(const LevelContents& level, int body, const Box& place) {
    Scene near{level.scene().settings()};
    near.sprites.push_back(level.sprite(body));
    for (const LevelSolid* solid : level.listSolidsIn(place.grown(2)))
        if (solid->isWall)
            near.sprites.push_back(level.sprite(solid->sprite));
    return PreparedScene(std::move(near), level.scene().cache());
}

bool isMiddleInSolid(const WalkLevel& walk, Vec2 middle) {
    const Collider point = makePointCollider(middle);
    const PlacedShape probe = point.listPartsIn(Collider::everywhere).front().placed;
    return walk.anyPartIn(probe.box(), [&](const WalkSolid&, const PlacedHitbox& part) {
        return part.oneWay == Vec2() && meet(part.placed, probe);
    });
}

std::optional<LevelFault> checkEngineBody(const LevelContents& level, int index) {
    const Sprite& sprite = level.sprite(index);
    const Collider collider(level.scene().rasters()[index]);
    const auto isBody = [](const PlacedHitbox& part) {
        return isBlockingShape(part) && part.placed.shape.isRegion();
    };
    if (std::ranges::none_of(collider.listRepresentatives(), isBody))
        return std::nullopt;
    std::optional<WalkLevel> walk;
    try {
        walk.emplace(makeSurroundings(level, index, collider.bounds()), 0);
    } catch (const InputError&) {
        // It is past the limits on a body, so it is no character.
        return std::nullopt;
    }
    const Vec2 position = walk->body().position();
    const Vec2 size = walk->body().size();
    const std::optional<SolidName> solid = walk->findEmbeddingSolid(position);
    if (!solid)
        return std::nullopt;
    // The engine pushes a body out of a shallow overlap on the first tick.
    const bool isDeep = isMiddleInSolid(*walk, position + size * 0.5);
    const godot::ObjectLook* look = level.findLook(sprite);
    const bool ignoresWalls = look != nullptr && look->ignoresWalls;
    const Sprite& wall = walk->scene().scene().sprites[solid->sprite];
    const auto& source = std::get<FileArt>(sprite.art);
    const QString cell = solid->tile ? "cell " + pointText(solid->tile->cell) + " of " : QString();
    LevelFault fault{
        .check = "embedded",
        .severity = isDeep && !ignoresWalls ? Severity::Warning : Severity::Note,
        .layer = wall.source.layer,
        .subject = sprite.id,
        .at = pixelsBetween(position, position + size),
        .sentence = QString("%1 starts %2inside %3%4.")
                        .arg(inQuotes(sprite.id), isDeep ? "" : "partly ", cell, inQuotes(wall.id)),
        .suggestedFix = "Move it clear of the wall.",
        .sharedCause = source.file.path + source.node};
    if (solid->tile)
        fault.cells = {solid->tile->cell};
    return fault;
}

/// An editor's objects have no shapes of their own, so their names must tell what is a body.
std::optional<LevelFault> checkSpawn(const LevelContents& level, const QString& id,
                                     const LevelSource& source, const Box& place) {
    static const QRegularExpression bodies = makeWordPattern(
        "players?|hero(es)?|(re)?spawn(s|points?)?|start|enem(y|ies)|mobs?|monsters?|npcs?|boss");
    static const QRegularExpression others =
        makeWordPattern("triggers?|zones?|areas?|cam(era)?s?|paths?|bounds?|limits?|colli\\w*");
    const QString words = splitNameIntoWords(source.layer + ' ' + id);
    if (!words.contains(bodies) || words.contains(others))
        return std::nullopt;
    // A point at a character's feet lies on the floor, so all round it must be solid.
    const LevelSolid* wall = nullptr;
    for (const Point offset : {Point{-3, -3}, {3, -3}, {-3, 3}, {3, 3}}) {
        const Vec2 point = toVec(place.centre() + offset);
        wall = level.findSolidIn(point - Vec2{0.1, 0.1}, point + Vec2{0.1, 0.1}, {}, true);
        if (wall == nullptr || level.sprite(wall->sprite).source.layer == source.layer)
            return std::nullopt;
    }
    const QString layer = level.sprite(wall->sprite).source.layer;
    LevelFault fault{.check = "embedded",
                     .layer = layer,
                     .subject = id,
                     .at = place,
                     .sentence = QString("%1 starts inside %2, at %3.")
                                     .arg(inQuotes(id), inQuotes(layer), pointText(place.centre())),
                     .suggestedFix = "Move it clear of the wall."};
    const Box middle = Box::spanning(place.centre(), place.centre());
    wall->collider.anyPartIn(middle, [&](const PlacedHitbox& part) {
        if (const std::optional<PlacedTile> tile = wall->collider.findTile(part, middle))
            fault.cells = {tile->cell};
        return true;
    });
    return fault;
}

} // namespace

std::vector<LevelFault> findEmbeddedBodies(const LevelContents& level, const Progress& progress) {
    std::vector<LevelFault> faults;
    const auto add = [&](std::optional<LevelFault> fault) {
        progress.check();
        if (fault)
            faults.push_back(*std::move(fault));
    };
    for (int index = 0; index < level.scene().rasters().size(); ++index) {
        const Sprite& sprite = level.sprite(index);
        if (level.level().engine) {
            if (sprite.source.layer == movingBodiesLayer())
                add(checkEngineBody(level, index));
        } else if (!isLevelLayer(sprite) && !sprite.blocksSight) {
            add(checkSpawn(level, sprite.id, sprite.source, level.scene().rasters()[index].box()));
        }
    }
    for (const Piece& piece : level.scene().scene().pieces)
        add(checkSpawn(level, piece.id, piece.source,
                       Box::spanning(pixelAt(piece.position), pixelAt(piece.position))));
    return faults;
}

} // namespace hitscope
