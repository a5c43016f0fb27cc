#include <hitscope/scene/walls.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/scene/edits.h>

namespace hitscope {
namespace {

double computeWorldThickness(const Sprite& wall) {
    return asWallShape(wall)->thickness *
           std::sqrt(std::abs(wall.pose.scale.x * wall.pose.scale.y));
}

/// What is left of a path without the stretch between two points of its segment `index`: at most
/// two paths.
std::vector<std::vector<Vec2>> cutStretchFromPath(const std::vector<Vec2>& path, std::size_t index,
                                                  Vec2 from, Vec2 to) {
    if (dot(to - from, path[index + 1] - path[index]) < 0)
        std::swap(from, to);
    const auto cut = path.begin() + static_cast<std::ptrdiff_t>(index) + 1;
    std::vector<std::vector<Vec2>> parts{{path.begin(), cut}, {to}};
    parts[0].push_back(from);
    parts[1].insert(parts[1].end(), cut, path.end());
    if (path.front() == path.back()) {
        parts[1].insert(parts[1].end(), parts[0].begin(), parts[0].end());
        parts[0].clear();
    }
    for (std::vector<Vec2>& part : parts)
        part.erase(std::unique(part.begin(), part.end()), part.end());
    std::erase_if(parts, [](const std::vector<Vec2>& part) { return part.size() < 2; });
    return parts;
}

/// Gives the thickness of the wall that it has cut, if it has cut one.
std::optional<double> cutWall(Scene& scene, Vec2 from, Vec2 to) {
    constexpr double tolerance = 0.01;
    for (const WallLine& line : collectWallLines(scene))
        for (std::size_t index = 0; line.kind == WallKind::Wall && index + 1 < line.points.size();
             ++index) {
            const auto distance = [&](Vec2 at) {
                return distanceToSegment(at, line.points[index], line.points[index + 1]);
            };
            if (std::max(distance(from), distance(to)) > tolerance)
                continue;
            Sprite rest = scene.sprites[line.sprite];
            if (rest.display.locked)
                throw InputError({}, {}, "Unlock " + rest.id + " to add a door.");
            const std::vector<std::vector<Vec2>> parts =
                cutStretchFromPath(line.points, index, from, to);
            if (parts.empty())
                removeObjects(scene, {rest.id});
            else
                setPath(scene.sprites.edit(line.sprite), parts.front());
            if (parts.size() == 2) {
                setPath(rest, parts.back());
                rest.id = UniqueIdGenerator(scene).take(rest.id);
                rest.source = {};
                scene.sprites.push_back(rest);
            }
            return line.thickness;
        }
    return std::nullopt;
}

} // namespace

WallKind classifyWall(const Sprite& wall) {
    if (wall.map.door == Door::Open)
        return WallKind::OpenDoor;
    if (!wall.blocksSight)
        return WallKind::Window;
    return wall.map.door == Door::Closed ? WallKind::Door : WallKind::Wall;
}

bool isPaintedWall(const Sprite& sprite) {
    return asWallShape(sprite) != nullptr && sprite.hasOwnMask() && sprite.blocksSight &&
           sprite.map.door == Door::None;
}

std::optional<WallLine> toWallLine(const Scene& scene, int sprite) {
    const Sprite& wall = scene.sprites[sprite];
    if (asWallShape(wall) == nullptr || (!blocksMovement(wall) && !wall.blocksSight))
        return std::nullopt;
    return WallLine{classifyWall(wall),          computeWallPath(wall),
                    computeWorldThickness(wall), sprite,
                    blocksMovement(wall),        computeWorldRule(wall)};
}

std::vector<WallLine> collectWallLines(const Scene& scene) {
    std::vector<WallLine> lines;
    for (int sprite = 0; sprite < scene.sprites.size(); ++sprite)
        if (std::optional<WallLine> line = toWallLine(scene, sprite))
            lines.push_back(std::move(*line));
    return lines;
}

bool isPartOfMap(const Sprite& sprite) {
    const bool isFixed = sprite.map.isModule || asWallShape(sprite) != nullptr ||
                         sprite.map.door != Door::None || sprite.group == "level" ||
                         sprite.group == "walls";
    return sprite.blocksSight || (sprite.collides && isFixed);
}

WallRule computeWorldRule(const Sprite& wall) {
    WallRule rule = wall.map.wall;
    if (rule.blocksFrom != BlockingSide::Both && wall.pose.scale.x * wall.pose.scale.y < 0)
        rule.blocksFrom =
            rule.blocksFrom == BlockingSide::Left ? BlockingSide::Right : BlockingSide::Left;
    return rule;
}

std::vector<Vec2> computeWallPath(const Sprite& wall) {
    std::vector<Vec2> path = asWallShape(wall)->points;
    for (Vec2& point : path)
        point = roundToNineDecimals(wall.pose.toWorld(point));
    return path;
}

std::pair<Vec2, std::size_t> findNearestPointOnPath(const std::vector<Vec2>& path, Vec2 to) {
    std::pair<Vec2, std::size_t> nearest{path.front(), 0};
    for (std::size_t index = 0; index + 1 < path.size(); ++index) {
        const Vec2 at = closestPointOnSegment(to, path[index], path[index + 1]);
        if (dot(at - to, at - to) < dot(nearest.first - to, nearest.first - to))
            nearest = {at, index};
    }
    return nearest;
}

Sprite makeWallSprite(const std::vector<Vec2>& path, double thickness, QRgb colour) {
    const auto [low, high] = computeMinMaxCorners(path);
    if (std::max(high.x - low.x, high.y - low.y) + thickness + 2 > limits::side)
        throw InputError({}, {}, "The limit for a side is " + grouped(limits::side) + " px.");
    if (path.size() > limits::shapePoints)
        throw InputError({}, {},
                         "The limit for a wall is " + counted(limits::shapePoints, "point") + '.');
    PositionedShape made = makeShapeFromPoints(ShapeKind::Wall, path, thickness);
    std::ranges::transform(made.shape.points, made.shape.points.begin(), roundToNineDecimals);
    made.shape.colour = colour;
    const PicturePtr picture = shapePicture(made.shape);
    return {.art = made.shape,
            .loaded = {picture, picture},
            .pose = {made.position},
            .blocksSight = true};
}

void setPath(Sprite& wall, const std::vector<Vec2>& path) {
    if (wall.hasOwnMask())
        throw InputError({}, {},
                         inQuotes(wall.id) +
                             " has a painted mask, which would no longer fit. Remove the "
                             "mask to change its path.");
    const Sprite made =
        makeWallSprite(path, computeWorldThickness(wall), asWallShape(wall)->colour);
    wall.art = made.art;
    const PicturePtr picture = withAlphaRule(made.loaded.picture, wall.solid.alpha);
    wall.loaded = {picture, picture};
    wall.map.wall = computeWorldRule(wall);
    wall.pose = made.pose;
}

void setWallKind(Sprite& wall, WallKind kind) {
    wall.collides = true;
    wall.blocksSight = kind != WallKind::Window;
    wall.map.wall.isTerrain = wall.map.wall.isSecret = false;
    wall.map.door = Door::None;
    if (kind == WallKind::Door || kind == WallKind::OpenDoor)
        wall.map.door = kind == WallKind::Door ? Door::Closed : Door::Open;
    updateWallColour(wall);
}

QRgb chooseWallColour(const Sprite& wall) {
    if (wall.map.door != Door::None)
        return wall.map.wall.isSecret ? secretDoorColour : doorColour;
    if (!wall.blocksSight)
        return windowColour;
    if (wall.map.wall.isTerrain)
        return terrainColour;
    return wall.collides ? wallColour : etherealColour;
}

void updateWallColour(Sprite& wall) {
    auto& shape = std::get<Shape>(wall.art);
    shape.colour = chooseWallColour(wall);
    const bool isMasked = wall.loaded.collision != wall.loaded.picture;
    wall.loaded.picture = withAlphaRule(shapePicture(shape), wall.solid.alpha);
    if (!isMasked)
        wall.loaded.collision = wall.loaded.picture;
}

QString addDoor(Scene& scene, Vec2 from, Vec2 to, double thickness) {
    const double doorThickness = cutWall(scene, from, to).value_or(thickness);
    Sprite door = makeWallSprite({from, to}, doorThickness, doorColour);
    door.map.door = Door::Closed;
    return addObstacle(scene, door, "door");
}

} // namespace hitscope
