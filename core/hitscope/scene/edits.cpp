#include <hitscope/scene/edits.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/scene/hitbox_edits.h>

#include <QRegularExpression>

#include <set>

namespace hitscope {
namespace {

bool isSameIdPair(const QString& a, const QString& b, const QString& one, const QString& other) {
    return (a == one && b == other) || (a == other && b == one);
}

/// `reference` gives the id that an item holds.
template <typename T, typename Reference>
void replaceIds(SharedList<T>& list, Reference reference, const QHash<QString, QString>& renamed) {
    for (int index = 0; index < list.size(); ++index)
        if (const auto found = renamed.constFind(std::invoke(reference, list[index]));
            found != renamed.cend() && !found.key().isEmpty())
            std::invoke(reference, list.edit(index)) = *found;
}

/// Only one scene object may be linked to each object of the level. A pasted copy loses its link,
/// and an object that was cut keeps it.
template <typename T>
void appendObjects(SharedList<T>& list, const std::vector<T>& objects, bool isSameLevel) {
    std::set<std::pair<QString, QString>> linkedSources;
    if (isSameLevel)
        for (const T& object : list)
            linkedSources.emplace(object.source.layer, object.source.object);
    for (T object : objects) {
        if (!isSameLevel || linkedSources.contains({object.source.layer, object.source.object}))
            object.source = {};
        list.push_back(std::move(object));
    }
}

} // namespace

UniqueIdGenerator::UniqueIdGenerator(const Scene& scene) {
    for (const Sprite& sprite : scene.sprites)
        used_.insert(sprite.id);
    for (const Piece& piece : scene.pieces)
        used_.insert(piece.id);
}

QString UniqueIdGenerator::take(const QString& wanted) {
    QString id = wanted.isEmpty() ? "sprite" : wanted;
    if (used_.contains(id)) {
        static const QRegularExpression number(" \\d+$");
        const QString stem = QString(id).remove(number);
        int& next = nextNumber_[stem];
        for (next = std::max(next, 2); used_.contains(id); ++next)
            id = stem + ' ' + QString::number(next);
    }
    used_.insert(id);
    return id;
}

void removeObjects(Scene& scene, const QSet<QString>& ids) {
    scene.sprites.removeIf([&](const Sprite& sprite) { return ids.contains(sprite.id); });
    scene.pieces.removeIf([&](const Piece& piece) { return ids.contains(piece.id); });
    if (scene.lines)
        scene.lines->removeIf(
            [&](const Line& line) { return ids.contains(line.from) || ids.contains(line.to); });
    scene.expectations.removeIf(
        [&](const Expectation& pin) { return ids.contains(pin.a) || ids.contains(pin.b); });
}

void renameObject(Scene& scene, const QString& from, const QString& to) {
    if (to == from)
        return;
    if (to.trimmed().isEmpty())
        throw InputError({}, {}, "A name must not be empty.");
    if (UniqueIdGenerator(scene).take(to) != to)
        throw InputError({}, {}, "The name " + inQuotes(to) + " is taken.");
    replaceIds(scene.sprites, &Sprite::id, {{from, to}});
    replaceIds(scene.pieces, &Piece::id, {{from, to}});
    redirectLinks(scene, {{from, to}});
}

void redirectLinks(Scene& scene, const QHash<QString, QString>& renamed) {
    replaceIds(
        scene.sprites, [](auto& sprite) -> auto& { return sprite.map.onModule; }, renamed);
    replaceIds(scene.pieces, &Piece::onModule, renamed);
    replaceIds(scene.expectations, &Expectation::a, renamed);
    replaceIds(scene.expectations, &Expectation::b, renamed);
    if (scene.lines) {
        replaceIds(*scene.lines, &Line::from, renamed);
        replaceIds(*scene.lines, &Line::to, renamed);
    }
}

Scene extract(const Scene& scene, const QSet<QString>& ids) {
    Scene part{.sprites = scene.sprites,
               .pieces = scene.pieces,
               .lines = scene.lines,
               .expectations = scene.expectations};
    part.sprites.removeIf([&](const Sprite& sprite) { return !ids.contains(sprite.id); });
    part.pieces.removeIf([&](const Piece& piece) { return !ids.contains(piece.id); });
    part.expectations.removeIf(
        [&](const Expectation& pin) { return !ids.contains(pin.a) || !ids.contains(pin.b); });
    if (part.lines)
        part.lines->removeIf(
            [&](const Line& line) { return !ids.contains(line.from) || !ids.contains(line.to); });
    if (scene.import)
        part.import = LevelImport{scene.import->file, scene.import->level};
    return part;
}

QStringList insert(Scene& scene, const Scene& part, Vec2 move) {
    UniqueIdGenerator freeIds(scene);
    QHash<QString, QString> renamed;
    QStringList added;
    std::vector sprites(part.sprites.begin(), part.sprites.end());
    std::vector pieces(part.pieces.begin(), part.pieces.end());
    const auto renameAndMove = [&](QString& id, Vec2& position) {
        const QString newId = freeIds.take(id);
        renamed[id] = newId;
        added << newId;
        id = newId;
        position = position + move;
    };
    const SheetsByPath sheets = collectSheets(scene);
    for (Sprite& sprite : sprites) {
        renameAndMove(sprite.id, sprite.pose.position);
        if (sprite.hitboxes)
            sprite.hitboxes = sheets.value(sprite.hitboxes->file.path, sprite.hitboxes);
    }
    const QSet<QString> spriteIds(added.begin(), added.end());
    for (Piece& piece : pieces)
        renameAndMove(piece.id, piece.position);
    for (Sprite& sprite : sprites)
        sprite.map.onModule = renamed.value(sprite.map.onModule);
    for (Piece& piece : pieces)
        piece.onModule = renamed.value(piece.onModule);
    const bool isSameLevel = scene.import && part.import &&
                             scene.import->file.path == part.import->file.path &&
                             scene.import->level == part.import->level;
    appendObjects(scene.sprites, sprites, isSameLevel);
    appendObjects(scene.pieces, pieces, isSameLevel);

    const bool linesAreImplicit = !scene.lines;
    Scene links{.lines = linesAreImplicit && !part.lines ? SharedList<Line>() : part.allLines(),
                .expectations = part.expectations};
    redirectLinks(links, renamed);
    for (const Line& line : *links.lines)
        if (!linesAreImplicit || spriteIds.contains(line.from) || spriteIds.contains(line.to))
            addLine(scene, line);
    for (const Expectation& pin : links.expectations)
        scene.expectations.push_back(pin);
    return added;
}

void restoreLinks(Scene& scene, const Scene& earlier, const QSet<QString>& ids) {
    QHash<QString, bool> isSprite;
    for (const Sprite& sprite : scene.sprites)
        isSprite.insert(sprite.id, true);
    for (const Piece& piece : scene.pieces)
        isSprite.insert(piece.id, false);
    const auto linksRestoredToExisting = [&](const QString& one, const QString& other) {
        return ids.contains(one) != ids.contains(other) && isSprite.contains(one) &&
               isSprite.contains(other);
    };
    for (const Line& line : earlier.lines.value_or(SharedList<Line>()))
        if (linksRestoredToExisting(line.from, line.to) && !hasLine(scene, line.from, line.to))
            addLine(scene, line);
    for (const Expectation& pin : earlier.expectations)
        if (linksRestoredToExisting(pin.a, pin.b) &&
            (pin.question == Question::Sight || (isSprite[pin.a] && (pin.walk || isSprite[pin.b]))))
            scene.expectations.push_back(pin);
}

QString addPiece(Scene& scene, Vec2 position) {
    QString id = UniqueIdGenerator(scene).take("piece");
    const auto nearest = std::ranges::min_element(
        scene.pieces, {}, [&](const Piece& piece) { return (piece.position - position).length(); });
    if (scene.lines && nearest != scene.pieces.end())
        scene.lines->push_back({nearest->id, id});
    scene.pieces.push_back({id, position});
    return id;
}

QString ensureWallGroup(Scene& scene) {
    QString group = "walls";
    const auto inUse = [&](const QString& name) {
        return std::ranges::find(scene.sprites, name, &Sprite::group) != scene.sprites.end();
    };
    // Only the first wall sets the rules, so that the user can change them.
    if (!inUse(group))
        for (const QString& other : {group, QString("level")})
            if ((other == group || inUse(other)) && scene.testsGroups(group, other))
                scene.untestedGroups.emplace_back(group, other);
    return group;
}

QString addObstacle(Scene& scene, Sprite obstacle, const QString& name) {
    obstacle.id = UniqueIdGenerator(scene).take(name);
    obstacle.blocksSight = true;
    obstacle.group = ensureWallGroup(scene);
    scene.sprites.push_back(obstacle);
    return obstacle.id;
}

const Shape* asWallShape(const Sprite& sprite) {
    const auto* shape = std::get_if<Shape>(&sprite.art);
    return shape != nullptr && shape->kind == ShapeKind::Wall ? shape : nullptr;
}

bool setWallThickness(Sprite& sprite, double thickness) {
    const Shape* wall = asWallShape(sprite);
    if (wall == nullptr)
        return false;
    PositionedShape refitted = makeShapeFromPoints(ShapeKind::Wall, wall->points, thickness);
    if (std::max(refitted.shape.width, refitted.shape.height) > limits::side)
        throw InputError({}, {}, "The limit for a side is " + grouped(limits::side) + " px.");
    refitted.shape.colour = wall->colour;
    sprite.pose.position =
        roundToNineDecimals(sprite.pose.toWorld(sprite.pose.origin + refitted.position));
    sprite.art = refitted.shape;
    return true;
}

void restack(Scene& scene, const QSet<QString>& ids, Restack where) {
    std::vector<const Sprite*> order;
    for (const Sprite& sprite : scene.sprites)
        order.push_back(&sprite);
    const auto isSelected = [&](const Sprite* sprite) { return ids.contains(sprite->id); };
    const bool towardFront = where == Restack::Front || where == Restack::Forward;
    if (towardFront)
        std::ranges::reverse(order);
    if (where == Restack::Front || where == Restack::Back) {
        std::stable_partition(order.begin(), order.end(), isSelected);
    } else {
        for (std::size_t index = 1; index < order.size(); ++index)
            if (isSelected(order[index]) && !isSelected(order[index - 1]))
                std::swap(order[index], order[index - 1]);
    }
    if (towardFront)
        std::ranges::reverse(order);
    SharedList<Sprite> stacked;
    for (const Sprite* sprite : order)
        stacked.push_back(*sprite);
    scene.sprites = std::move(stacked);
}

bool hasLine(const Scene& scene, const QString& one, const QString& other) {
    if (scene.lines)
        return std::ranges::any_of(*scene.lines, [&](const Line& line) {
            return isSameIdPair(line.from, line.to, one, other);
        });
    const auto isEnd = [&](const Piece& piece) { return piece.id == one || piece.id == other; };
    return std::ranges::count_if(scene.pieces, isEnd) == 2;
}

void addLine(Scene& scene, const Line& line) {
    if (!scene.lines)
        scene.lines = scene.allLines();
    scene.lines->push_back(line);
}

void removeLine(Scene& scene, const QString& one, const QString& other) {
    scene.lines = scene.allLines();
    scene.lines->removeIf(
        [&](const Line& line) { return isSameIdPair(line.from, line.to, one, other); });
}

int findExpectation(const Scene& scene, Question question, const QString& one,
                    const QString& other) {
    for (int index = 0; index < scene.expectations.size(); ++index)
        if (const Expectation& pin = scene.expectations[index];
            pin.question == question && !pin.reach && !pin.walk && !pin.cover &&
            isSameIdPair(pin.a, pin.b, one, other))
            return index;
    return -1;
}

Vec2 roundToNineDecimals(Vec2 v) {
    return snapped(v, 1e9);
}

Pose flipPose(Pose pose, bool leftToRight, Vec2 about) {
    double Vec2::*axis = leftToRight ? &Vec2::x : &Vec2::y;
    pose.position.*axis = 2 * about.*axis - pose.position.*axis;
    pose.position = roundToNineDecimals(pose.position);
    pose.scale.*axis = -(pose.scale.*axis);
    pose.rotation = 0.0 - pose.rotation;
    return pose;
}

Pose rotatePose(Pose pose, double degrees, Vec2 about) {
    pose.position = roundToNineDecimals(Pose{about, degrees, {1, 1}, about}.toWorld(pose.position));
    pose.rotation = snapped(std::remainder(pose.rotation + degrees, 360.0), 1e9);
    return pose;
}

Pose withOrigin(Pose pose, Vec2 origin) {
    pose.position = roundToNineDecimals(pose.toWorld(origin));
    pose.origin = origin;
    return pose;
}

} // namespace hitscope
