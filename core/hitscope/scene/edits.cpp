#include <hitscope/scene/edits.h>

#include <hitscope/scene/limits.h>
#include <hitscope/scene/phrases.h>

#include <QRegularExpression>

namespace hitscope {
namespace {

bool joins(const QString& a, const QString& b, const QString& one, const QString& other) {
    return (a == one && b == other) || (a == other && b == one);
}

/// Points a reference at `to` wherever it is `from`.
template <typename T>
void redirect(SharedList<T>& list, QString T::*reference, const QString& from, const QString& to) {
    for (int index = 0; index < list.size(); ++index)
        if (list[index].*reference == from)
            list.edit(index).*reference = to;
}

} // namespace

IdSource::IdSource(const Scene& scene) {
    for (const Sprite& sprite : scene.sprites)
        used_.insert(sprite.id);
    for (const Piece& piece : scene.pieces)
        used_.insert(piece.id);
}

QString IdSource::take(const QString& wanted) {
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
        scene.lines->removeIf([&](const Line& line) { return ids.contains(line.from) || ids.contains(line.to); });
    scene.expectations.removeIf([&](const Expectation& pin) { return ids.contains(pin.a) || ids.contains(pin.b); });
}

void renameObject(Scene& scene, const QString& from, const QString& to) {
    if (to == from)
        return;
    if (to.trimmed().isEmpty())
        throw InputError({}, {}, "A name must not be empty.");
    if (IdSource(scene).take(to) != to)
        throw InputError({}, {}, "The name " + inQuotes(to) + " is taken.");
    redirect(scene.sprites, &Sprite::id, from, to);
    redirect(scene.pieces, &Piece::id, from, to);
    redirect(scene.expectations, &Expectation::a, from, to);
    redirect(scene.expectations, &Expectation::b, from, to);
    if (scene.lines) {
        redirect(*scene.lines, &Line::from, from, to);
        redirect(*scene.lines, &Line::to, from, to);
    }
}

Scene extract(const Scene& scene, const QSet<QString>& ids) {
    Scene part{.sprites = scene.sprites, .pieces = scene.pieces, .lines = scene.lines};
    part.sprites.removeIf([&](const Sprite& sprite) { return !ids.contains(sprite.id); });
    part.pieces.removeIf([&](const Piece& piece) { return !ids.contains(piece.id); });
    if (part.lines)
        part.lines->removeIf([&](const Line& line) { return !ids.contains(line.from) || !ids.contains(line.to); });
    return part;
}

QStringList insert(Scene& scene, const Scene& part, Vec2 move) {
    IdSource free(scene);
    QHash<QString, QString> renamed;
    QStringList added;
    const auto newId = [&](const QString& id) { return (added << (renamed[id] = free.take(id))).back(); };
    QSet<QString> spriteIds;
    for (Sprite sprite : part.sprites) {
        spriteIds.insert(sprite.id);
        sprite.id = newId(sprite.id);
        sprite.pose.position = sprite.pose.position + move;
        scene.sprites.push_back(std::move(sprite));
    }
    for (const Piece& piece : part.pieces)
        scene.pieces.push_back({newId(piece.id), piece.position + move, piece.unknown});
    const bool implied = !scene.lines;
    for (const Line& line : implied && !part.lines ? SharedList<Line>() : part.allLines())
        if (!implied || spriteIds.contains(line.from) || spriteIds.contains(line.to))
            addLine(scene, renamed[line.from], renamed[line.to]);
    return added;
}

QString addPiece(Scene& scene, Vec2 position) {
    QString id = IdSource(scene).take("piece");
    const auto nearest = std::ranges::min_element(
        scene.pieces, {}, [&](const Piece& piece) { return (piece.position - position).length(); });
    if (scene.lines && nearest != scene.pieces.end())
        scene.lines->push_back({nearest->id, id});
    scene.pieces.push_back({id, position});
    return id;
}

QString addObstacle(Scene& scene, Sprite obstacle, const QString& name) {
    obstacle.id = IdSource(scene).take(name);
    obstacle.blocksSight = true;
    obstacle.group = "walls";
    const auto inUse = [&](const QString& group) {
        return std::ranges::find(scene.sprites, group, &Sprite::group) != scene.sprites.end();
    };
    // Only the first wall sets the rules, so that the user can change them.
    if (!inUse(obstacle.group))
        for (const QString& other : {obstacle.group, QString("level")})
            if ((other == obstacle.group || inUse(other)) && scene.testsGroups(obstacle.group, other))
                scene.untestedGroups.emplace_back(obstacle.group, other);
    scene.sprites.push_back(obstacle);
    return obstacle.id;
}

const Shape* wallShapeOf(const Sprite& sprite) {
    const auto* shape = std::get_if<Shape>(&sprite.art);
    return shape != nullptr && shape->kind == ShapeKind::Wall ? shape : nullptr;
}

bool setWallThickness(Sprite& sprite, double thickness) {
    const Shape* wall = wallShapeOf(sprite);
    if (wall == nullptr)
        return false;
    PositionedShape refitted = shapeThrough(ShapeKind::Wall, wall->points, thickness);
    if (std::max(refitted.shape.width, refitted.shape.height) > limits::side)
        throw InputError({}, {}, "The limit for a side is " + grouped(limits::side) + " px.");
    refitted.shape.colour = wall->colour;
    sprite.pose.position = tidied(sprite.pose.toWorld(sprite.pose.origin + refitted.position));
    sprite.art = refitted.shape;
    return true;
}

void restack(Scene& scene, const QSet<QString>& ids, Restack where) {
    std::vector<const Sprite*> order;
    for (const Sprite& sprite : scene.sprites)
        order.push_back(&sprite);
    const auto chosen = [&](const Sprite* sprite) { return ids.contains(sprite->id); };
    const bool towardFront = where == Restack::Front || where == Restack::Forward;
    if (towardFront)
        std::ranges::reverse(order);
    if (where == Restack::Front || where == Restack::Back) {
        std::stable_partition(order.begin(), order.end(), chosen);
    } else {
        for (std::size_t index = 1; index < order.size(); ++index)
            if (chosen(order[index]) && !chosen(order[index - 1]))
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
        return std::ranges::any_of(*scene.lines,
                                   [&](const Line& line) { return joins(line.from, line.to, one, other); });
    return std::ranges::count_if(scene.pieces,
                                 [&](const Piece& piece) { return piece.id == one || piece.id == other; }) == 2;
}

void addLine(Scene& scene, const QString& from, const QString& to) {
    if (!scene.lines)
        scene.lines = scene.allLines();
    scene.lines->push_back({from, to});
}

void removeLine(Scene& scene, const QString& one, const QString& other) {
    scene.lines = scene.allLines();
    scene.lines->removeIf([&](const Line& line) { return joins(line.from, line.to, one, other); });
}

int findExpectation(const Scene& scene, Question question, const QString& one, const QString& other) {
    for (int index = 0; index < scene.expectations.size(); ++index)
        if (const Expectation& pin = scene.expectations[index];
            pin.question == question && joins(pin.a, pin.b, one, other))
            return index;
    return -1;
}

Vec2 tidied(Vec2 v) {
    return {std::round(v.x * 1e9) / 1e9 + 0.0, std::round(v.y * 1e9) / 1e9 + 0.0};
}

Pose flipped(Pose pose, bool leftToRight, Vec2 about) {
    double Vec2::*axis = leftToRight ? &Vec2::x : &Vec2::y;
    pose.position.*axis = 2 * about.*axis - pose.position.*axis;
    pose.position = tidied(pose.position);
    pose.scale.*axis = -(pose.scale.*axis);
    pose.rotation = 0.0 - pose.rotation;
    return pose;
}

Pose turned(Pose pose, double degrees, Vec2 about) {
    pose.position = tidied(Pose{about, degrees, {1, 1}, about}.toWorld(pose.position));
    pose.rotation = tidied({std::remainder(pose.rotation + degrees, 360.0), 0}).x;
    return pose;
}

Pose withOrigin(Pose pose, Vec2 origin) {
    pose.position = tidied(pose.toWorld(origin));
    pose.origin = origin;
    return pose;
}

} // namespace hitscope
