#include <hitscope/formats/scene/collider_keys.h>

#include <hitscope/base/limits.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/hitboxes/physics_keys.h>
#include <hitscope/formats/scene/scale_key.h>
#include <hitscope/formats/scene/sight_keys.h>
#include <hitscope/formats/scene/walk_keys.h>
#include <hitscope/raster/collider_geometry.h>
#include <hitscope/raster/raster.h>
#include <hitscope/raster/shape_placing.h>
#include <hitscope/raster/tile_shapes.h>
#include <hitscope/scene/words.h>

namespace hitscope {
namespace {

/// A placed tile is its index, x, y, column and row.
constexpr std::size_t numbersInPlacement = 5;

std::shared_ptr<const TileShapes> readEmbeddedTiles(const JsonField& field, Problems& warnings) {
    std::vector<Hitboxes> shapes;
    std::vector<Box> reaches;
    QStringList names;
    for (const JsonField& tile : field["kinds"].items()) {
        names << tile["name"].textOr({});
        if (tile["shapes"].isObject())
            tile["shapes"].fail("this must be a list of shapes");
        shapes.push_back(readInlineHitboxes(tile["shapes"], true, warnings).frames.front().shapes);
        if (std::ranges::count(shapes.back(), HitShapeKind::HalfPlane,
                               [](const Hitbox& one) { return one.shape.kind(); }) > 0)
            tile["shapes"].fail("a tile cannot have a half-plane");
        reaches.push_back(computeShapeBounds(shapes.back(), {}));
    }
    const std::vector<JsonField> numbers = field["placed"].items();
    if (numbers.size() % numbersInPlacement != 0)
        field["placed"].fail("this needs 5 numbers for each tile: its kind, x, y, column and row");
    std::vector<TilePlacement> placements;
    for (std::size_t at = 0; at < numbers.size(); at += numbersInPlacement) {
        const auto readPoint = [&](std::size_t first) {
            return Point{numbers[first].integer(-limits::coordinate, limits::coordinate),
                         numbers[first + 1].integer(-limits::coordinate, limits::coordinate)};
        };
        const int kind = numbers[at].integer(0, static_cast<int>(shapes.size()) - 1);
        placements.push_back(
            {readPoint(at + 1), static_cast<std::uint32_t>(kind), readPoint(at + 3)});
    }
    return std::make_shared<TileShapes>(
        std::make_shared<PlacedTiles>(std::move(placements), reaches, names), std::move(shapes),
        Point());
}

Json embeddedTilesJson(const TileShapes& tiles) {
    Json kinds = Json::array();
    for (const Hitboxes& shapes : tiles.shapesByTile())
        kinds.push_back({{"name", tiles.tiles().names().value(std::ssize(kinds))},
                         {"shapes", shapesJson(shapes, true)}});
    std::vector<int> placed;
    for (const TilePlacement& tile : tiles.tiles().all()) {
        const Point at = tiles.position(tile);
        if (!tiles.shapes(tile).empty())
            placed.insert(placed.end(), {static_cast<int>(tile.imageIndex), at.x, at.y, tile.cell.x,
                                         tile.cell.y});
    }
    return {{"kinds", std::move(kinds)}, {"placed", placed}};
}

bool hasSliceKeysOfOneFrame(const Sprite& sprite) {
    const auto* file = std::get_if<FileArt>(&sprite.art);
    return file != nullptr && file->sliceKeysLastOneFrame;
}

/// The cells of a layer that have a solid pixel, as tiles of their own.
std::shared_ptr<const TileShapes> selectSolidCells(const TileShapes& cells, const Picture& picture,
                                                   int threshold) {
    std::vector<Box> reaches;
    for (const Hitboxes& shapes : cells.shapesByTile())
        reaches.push_back(computeShapeBounds(shapes, {}));
    std::vector<TilePlacement> solid;
    for (const TilePlacement& tile : cells.tiles().all()) {
        const Box box = intersection(cells.box(tile), picture.box());
        if (!box.empty() &&
            Bitmap::fromAlpha(toAlphaView(picture.read(box)), threshold).count() > 0)
            solid.push_back({cells.position(tile), tile.imageIndex, tile.cell});
    }
    return std::make_shared<TileShapes>(
        std::make_shared<PlacedTiles>(std::move(solid), reaches, cells.tiles().names()),
        cells.shapesByTile(), Point());
}

} // namespace

const std::set<std::string>& spriteKeysOfFormat3() {
    static const std::set<std::string> keys{
        "fixed",       "collisionLayers", "sliceKeys",  "tileShapes", "centreLine",
        "sensor",      "oneWay",          "node",       "shapesOn",   "walk",
        "solidInWalk", "terrain",         "blocksFrom", "secret"};
    return keys;
}

void readColliderKeys(const JsonField& field, Sprite& sprite, Problems& warnings) {
    if (field["fixed"])
        sprite.physics.fixed = field["fixed"].flag();
    if (const JsonField layers = field["collisionLayers"]) {
        sprite.physics.filter.layers = readLayerKeys(layers);
        if (!sprite.physics.filter.layers)
            layers.fail("this needs \"layer\" or \"mask\"");
    }
    sprite.physics.filter.isSensor = field["sensor"].flagOr(false);
    sprite.physics.filter.isOneWay = field["oneWay"].flagOr(false);
    sprite.physics.isCentreLine = field["centreLine"].flagOr(false);
    for (const JsonField& name : field["shapesOn"].items())
        sprite.physics.shapesOn << name.text();
    readWalkKeys(field, sprite.physics, warnings);
    readSightKeys(field, sprite);
    if (field["node"]) {
        auto* file = std::get_if<FileArt>(&sprite.art);
        if (file == nullptr)
            field["node"].fail("this needs an image that is a Godot level");
        file->node = field["node"].text();
    }
    if (field["tileShapes"])
        sprite.physics.embeddedTiles = readEmbeddedTiles(field["tileShapes"], warnings);
    if (const JsonField keys = field["sliceKeys"]) {
        auto* file = std::get_if<FileArt>(&sprite.art);
        if (file == nullptr)
            keys.fail("this needs an image that is a file");
        file->sliceKeysLastOneFrame = keys.choice(sliceKeyWords()) == 1;
    }
}

void readColliderKeys(const JsonField& field, Settings& settings) {
    if (field[sightLayersKey])
        settings.sightLayers = readLayerNumbers(field[sightLayersKey]);
    for (const auto& [key, name] : field[layerNamesKey].members()) {
        const int number = key.toInt();
        if (number < 1 || number > collisionLayerCount)
            name.fail("a layer's number must be within the limit of 1 to 32");
        settings.layerNames.insert(number, name.text());
    }
}

void addColliderKeys(Json& members, const Sprite& sprite) {
    if (!findLevelNode(sprite).isEmpty())
        members["node"] = findLevelNode(sprite);
    if (!sprite.physics.shapesOn.isEmpty())
        members["shapesOn"] = sprite.physics.shapesOn;
    if (hasSliceKeysOfOneFrame(sprite))
        members["sliceKeys"] = sliceKeyWords()[1];
    if (sprite.physics.fixed)
        members["fixed"] = *sprite.physics.fixed;
    if (sprite.physics.filter.layers)
        addLayerKeys(members["collisionLayers"], *sprite.physics.filter.layers);
    if (sprite.physics.filter.isSensor)
        members["sensor"] = true;
    if (sprite.physics.filter.isOneWay)
        members["oneWay"] = true;
    if (sprite.physics.isCentreLine)
        members["centreLine"] = true;
    addWalkKeys(members, sprite.physics);
    addSightKeys(members, sprite);
    if (sprite.physics.embeddedTiles)
        members["tileShapes"] = embeddedTilesJson(*sprite.physics.embeddedTiles);
}

void addColliderKeys(Json& members, const Settings& settings) {
    if (settings.sightLayers)
        members[sightLayersKey] = layerNumbersJson(*settings.sightLayers);
    for (const auto& [number, name] : settings.layerNames.asKeyValueRange())
        members[layerNamesKey][std::to_string(number)] = name;
}

bool needsSceneFormat3(const Scene& scene) {
    return scene.settings.engine >= Engine::Godot3 || !scene.settings.layerNames.isEmpty() ||
           scene.settings.sightLayers || needsSightKeys(scene) ||
           std::ranges::any_of(scene.expectations,
                               [](const Expectation& pin) { return pin.walk.has_value(); }) ||
           std::ranges::any_of(scene.sprites, [](const Sprite& sprite) {
               const HitboxSheetPtr& sheet = sprite.hitboxes;
               return sprite.physics != Physics() || hasSliceKeysOfOneFrame(sprite) ||
                      !findLevelNode(sprite).isEmpty() || needsScaleOfFormat3(sprite) ||
                      (sheet && sheet->file.path.isEmpty() && needsHitboxFormat2(*sheet));
           });
}

Scene markCentreLines(Scene scene) {
    for (int index = 0; !scene.import && index < scene.sprites.size(); ++index)
        if (const Sprite& sprite = scene.sprites[index];
            !sprite.source.empty() && chooseColliderGeometry(sprite, scene.settings).kind ==
                                          ColliderGeometry::Kind::CentreLine)
            scene.sprites.edit(index).physics.isCentreLine = true;
    return scene;
}

void keepColliderGeometry(Sprite& sprite, const Settings& settings) {
    using Kind = ColliderGeometry::Kind;
    const ColliderGeometry geometry = chooseColliderGeometry(sprite, settings);
    if (geometry.kind == Kind::CentreLine) {
        sprite.physics.isCentreLine = true;
    } else if (geometry.kind == Kind::SolidCells) {
        const int threshold = sprite.solid.threshold.value_or(settings.effectiveThreshold());
        sprite.physics.embeddedTiles =
            selectSolidCells(*geometry.tiles, *sprite.loaded.collision, threshold);
    } else if (geometry.tiles) {
        sprite.physics.embeddedTiles = geometry.tiles;
    } else if (geometry.kind == Kind::Pixels && isLevelLayer(sprite)) {
        sprite.physics.fixed = true;
    } else if (geometry.shapes && !sprite.sheet()->hasShapes()) {
        // An empty list of shapes would make its box its body.
        sprite.physics.embeddedTiles = std::make_shared<TileShapes>(
            std::make_shared<PlacedTiles>(std::vector<TilePlacement>(), std::vector<Box>(),
                                          QStringList()),
            std::vector<Hitboxes>(), Point());
    } else if (geometry.kind == Kind::Box && settings.test != PairTest::Sampled &&
               isFromFile(sprite.art) && (isFixed(sprite) || sprite.group == "walls")) {
        sprite.physics.fixed = false;
    }
}

} // namespace hitscope
