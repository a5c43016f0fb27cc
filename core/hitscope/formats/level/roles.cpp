#include <hitscope/formats/level/level_builder.h>

#include <hitscope/formats/level/level_import.h>
#include <hitscope/formats/name_words.h>
#include <hitscope/geometry/rings.h>

#include <numbers>

// docs/formats.md states these rules.

namespace hitscope {
namespace {

constexpr LayerRole backdropRole{};
constexpr LayerRole solidRole{.collides = true, .blocksSight = true};
constexpr LayerRole seeThroughRole{.collides = true};
constexpr LayerRole screenRole{.blocksSight = true};

/// What a layer's name says that it is. `Scenery` lies behind or before the play, and `Floor`
/// within it.
enum class NameCategory {
    Scenery,
    Decoration,
    Screen,
    Hazard,
    Collision,
    Wall,
    Overhead,
    Floor,
    Bounds,
    Ground,
    None
};

NameCategory classifyLayerName(const QString& name) {
    // The first that matches wins, so "wall shadows" is scenery and "water collision" lets sight
    // through.
    static const std::array patterns{
        makeWordPattern(
            "no|non|not|bg|fg|back(ground|drop)?s?|shadows?(?! caster)|parallax|overlays?"),
        makeWordPattern("deco\\w*"),
        makeWordPattern("sight|los|vision|occlu\\w*|opaque|casters?|fog|smoke|bush\\w*"),
        makeWordPattern("water|lava|spikes?|hazards?|pits?|holes?|fences?|windows?|glass|traps?"),
        makeWordPattern("\\w*collision\\w*|\\w*collid\\w*|col|coll|blocked|blocking|impassable|"
                        "unwalkable|physics"),
        makeWordPattern(
            "solids?|walls?|obstacles?|block\\w*|platforms?|barriers?|buildings?|houses?|"
            "cliffs?|rocks?|trees?|doors?"),
        makeWordPattern(
            "foregrounds?|sky|clouds?|above|over|overhead|roofs?|lights?|lighting|triggers?|"
            "zones?|regions?|cameras?|nav\\w*|notes?|ui|hud"),
        makeWordPattern(
            "floors?|grass\\w*|meadows?|soil|sand|snow|ice|mud|carpets?|rugs?|paths?|roads?|"
            "bridges?|details?|fringe|walkable|areas?|rooms?|empty|air|none|void|ladders?|stairs?"),
        makeWordPattern("bound(s|ary|aries)"),
        makeWordPattern("grounds?|terrain|land")};
    const QString words = splitNameIntoWords(name);
    const auto match = std::ranges::find_if(
        patterns, [&](const QRegularExpression& pattern) { return words.contains(pattern); });
    return static_cast<NameCategory>(match - patterns.begin());
}

/// Whether the file marks tiles as solid, by collision shapes or by a property.
bool statesSolidTiles(const LevelLayer& layer) {
    return !layer.ways.empty() &&
           (layer.ways.front() == SolidBy::Shapes || layer.ways.front() == SolidBy::Property);
}

struct LayerTraits {
    LevelLayer* layer;
    const LayerInfo* info;
    NameCategory category;
    bool isCollisionLayer = false;
    /// Its shapes cover so much of the map that they mark areas, and are no walls.
    bool marksAreas = false;

    bool isEmpty() const {
        return layer->kind == LayerKind::Objects ? layer->sprites.empty() : info->cells == 0;
    }
    /// Whether the layer fills too much of the map to be solid. A side view's ground leaves room
    /// for the sky, and walls leave room to walk unless the map is tiny.
    bool fillsMostOfMap() const {
        return category == NameCategory::Ground ? info->filled > 0.6
                                                : info->filled > 0.9 && info->cells > 100;
    }
    bool showsArt() const {
        return layer->kind != LayerKind::IntGrid &&
               std::ranges::all_of(layer->sprites, [](const Sprite& sprite) {
                   return std::holds_alternative<LayerArt>(sprite.art);
               });
    }
};

/// The role that the layer's own name and kind imply; nothing if it depends on the other layers.
std::optional<LayerRole> guessOwnRole(const LayerTraits& traits) {
    const LevelLayer& layer = *traits.layer;
    if (traits.info->role)
        return traits.info->role;
    if (traits.category == NameCategory::Scenery || traits.category == NameCategory::Overhead ||
        traits.marksAreas)
        return backdropRole;
    static const QRegularExpression spawns = makeWordPattern("(re)?spawn\\w*");
    if (traits.category == NameCategory::None && !traits.showsArt() &&
        splitNameIntoWords(layer.name).contains(spawns))
        return backdropRole;
    if (traits.category == NameCategory::Screen || traits.category == NameCategory::Hazard)
        return traits.category == NameCategory::Screen ? screenRole : seeThroughRole;
    if (traits.category == NameCategory::Collision || traits.category == NameCategory::Wall ||
        traits.category == NameCategory::Bounds || statesSolidTiles(layer))
        return solidRole;
    if (traits.category == NameCategory::Decoration || traits.category == NameCategory::Floor)
        return backdropRole;
    if (layer.kind == LayerKind::Objects)
        return traits.category == NameCategory::Ground ? solidRole : seeThroughRole;
    if (layer.kind == LayerKind::IntGrid || (layer.kind == LayerKind::Tiles && layer.visible))
        return std::nullopt;
    return backdropRole;
}

/// Guesses the roles of the layers for which `guessOwnRole` gave none.
void guessRemainingRoles(const std::vector<LayerTraits>& undecided,
                         const std::vector<LevelLayer>& layers) {
    // Hitscope's own layer of fixes does not count as the level's wall layer.
    const bool hasSolid = std::ranges::any_of(layers, [](const LevelLayer& layer) {
        return layer.guess == solidRole && !layer.name.startsWith(fixesLayer());
    });
    const bool statesSolid = std::ranges::any_of(layers, statesSolidTiles);
    const bool isSideView = std::ranges::any_of(layers, [](const LevelLayer& layer) {
        return splitNameIntoWords(layer.name).contains("platform");
    });
    const auto tiles = std::ranges::count(
        undecided, LayerKind::Tiles, [](const LayerTraits& traits) { return traits.layer->kind; });
    const auto lowest = std::ranges::find(layers, LayerKind::Tiles, &LevelLayer::kind);
    for (const LayerTraits& traits : undecided) {
        LevelLayer& layer = *traits.layer;
        const bool isGrid = layer.kind == LayerKind::IntGrid;
        // With no name to go by, the lowest of several tile layers is the floor and the rest stand
        // on it.
        const bool standsOnFloor = !hasSolid && (tiles == 1 || &layer != &*lowest);
        bool isSolid = false;
        if (traits.category == NameCategory::Ground) {
            const bool groundMayBeSolid = !statesSolid && (!hasSolid || isSideView);
            isSolid = !traits.fillsMostOfMap() && (isGrid || groundMayBeSolid);
        } else {
            isSolid = isGrid || (standsOnFloor && !traits.fillsMostOfMap());
        }
        layer.guess = isSolid ? solidRole : backdropRole;
        layer.isUnsure =
            !traits.isEmpty() &&
            (isSolid || !hasSolid || (traits.category == NameCategory::Ground && !statesSolid));
    }
}

/// The area that a filled shape covers, as a share of the map's. 0 for a line or a tile.
double computeMapCoverage(const Sprite& sprite, const Box& map) {
    const auto* shape = std::get_if<Shape>(&sprite.art);
    if (shape == nullptr || shape->kind == ShapeKind::Wall || map.empty())
        return 0;
    const double boxArea = 1.0 * shape->width * shape->height;
    double filled = 1;
    if (shape->kind == ShapeKind::Polygon)
        filled = std::abs(signedArea(shape->points)) / boxArea;
    else if (shape->kind == ShapeKind::Ellipse)
        filled = std::numbers::pi / 4;
    Ring corners;
    for (const int x : {0, shape->width})
        for (const int y : {0, shape->height})
            corners.push_back(sprite.pose.toWorld(toVec({x, y})));
    // A floor may run on far past the map, and only the part that lies on it counts.
    const auto [low, high] = computeMinMaxCorners(corners);
    const Box bounds = pixelsBetween(low, high);
    const double onMap =
        bounds.empty() ? 0 : 1.0 * intersection(bounds, map).area() / bounds.area();
    return filled * boxArea * std::abs(sprite.pose.scale.x * sprite.pose.scale.y) * onMap /
           map.area();
}

bool isStatedAsWalls(const LayerInfo& info) {
    // A "Camera Collider" confines only the camera, so it is not a wall.
    static const QRegularExpression markers =
        makeWordPattern("cam(era)?s?|triggers?|zones?|nav\\w*");
    const QString path = info.group + ' ' + info.name;
    const NameCategory category = classifyLayerName(path);
    const bool isNamedSo = category == NameCategory::Wall || category == NameCategory::Collision;
    return info.role || (isNamedSo && !splitNameIntoWords(path).contains(markers));
}

bool coversMostOfMap(const Sprite& sprite, const Box& map) {
    return computeMapCoverage(sprite, map) > 0.5;
}

/// Whether every shape covers most of the map, or on a layer of bounds, whether they cover nearly
/// all of it together, as the boxes of its rooms do.
bool holdsOnlyAreas(const LayerTraits& traits, const Box& map) {
    const std::vector<Sprite>& sprites = traits.layer->sprites;
    if (sprites.empty() || isStatedAsWalls(*traits.info))
        return false;
    double totalCoverage = 0;
    for (const Sprite& sprite : sprites)
        totalCoverage += computeMapCoverage(sprite, map);
    const auto isLarge = [&](const Sprite& sprite) { return coversMostOfMap(sprite, map); };
    if (std::ranges::all_of(sprites, isLarge))
        return true;
    return traits.category == NameCategory::Bounds && totalCoverage > 0.8 &&
           std::ranges::none_of(sprites, isLarge);
}

/// Gives each shape that covers most of the map, on a layer that is solid, a backdrop layer of its
/// own behind that one.
void separateAreas(std::vector<LevelLayer>& layers, const std::vector<LayerInfo>& infos,
                   const Box& map) {
    UniqueNames keys;
    for (const LevelLayer& layer : layers)
        keys.take(layer.key);
    std::vector<LevelLayer> separated;
    for (LevelLayer& layer : layers) {
        const bool isSolid = layer.guess.collides || layer.guess.blocksSight;
        const bool mayHoldAreas = isSolid && !isStatedAsWalls(infos[layer.index]);
        std::erase_if(layer.sprites, [&](const Sprite& sprite) {
            if (!mayHoldAreas || !coversMostOfMap(sprite, map))
                return false;
            LevelLayer& areaLayer =
                separated.emplace_back(LevelLayer{.key = keys.take(layer.key + '/' + sprite.id),
                                                  .name = sprite.id,
                                                  .kind = layer.kind,
                                                  .visible = layer.visible,
                                                  .sprites = {sprite},
                                                  .isUnsure = true,
                                                  .index = layer.index,
                                                  .objectIndices = layer.objectIndices});
            areaLayer.sprites.front().source.layer = areaLayer.key;
            return true;
        });
        separated.push_back(std::move(layer));
    }
    layers = std::move(separated);
}

/// On an object layer that nothing marks as walls, a pickup or exit becomes a sensor, and a
/// character is no part of the level. Either would otherwise block the walk.
void freeEntities(const LayerTraits& traits) {
    static const QRegularExpression pickupsAndExits =
        makeWordPattern("coins?|gems?|pick ?ups?|items?|collect\\w*|power ?ups?|loot|keys?|check "
                        "?points?|exits?|goals?|"
                        "finish|portals?|teleports?|teleporters?|warps?|transitions?|(re)?spawn\\w*"
                        "|start|triggers?|sensors?");
    static const QRegularExpression characters = makeWordPattern(
        "entit(y|ies)|actors?|characters?|players?|hero|enem(y|ies)|monsters?|mobs?|npcs?");
    LevelLayer& layer = *traits.layer;
    if (layer.kind != LayerKind::Objects || traits.category != NameCategory::None ||
        traits.info->role)
        return;
    const QString layerWords = splitNameIntoWords(layer.name);
    for (Sprite& sprite : layer.sprites) {
        const NameCategory own = classifyLayerName(sprite.id);
        if (!isFixed(sprite) || sprite.physics.fixed ||
            sprite.physics.filter != CollisionFilter() || own == NameCategory::Wall ||
            own == NameCategory::Collision || own == NameCategory::Ground)
            continue;
        const QString words = layerWords + ' ' + splitNameIntoWords(sprite.id);
        if (words.contains(pickupsAndExits)) {
            sprite.physics.filter.isSensor = true;
        } else if (words.contains(characters)) {
            sprite.group.clear();
            if (isFixed(sprite))
                sprite.physics.fixed = false;
        }
    }
}

/// A tile object without shapes is a pickup or a character, unless its layer is named for walls.
void fixTileObjectsOfWallLayer(const LayerTraits& traits) {
    LevelLayer& layer = *traits.layer;
    if (layer.kind != LayerKind::Objects || layer.guess != solidRole ||
        !isStatedAsWalls(*traits.info))
        return;
    for (Sprite& sprite : layer.sprites)
        if (std::holds_alternative<LayerArt>(sprite.art) && !sprite.physics.fixed &&
            !isFixed(sprite))
            sprite.physics.fixed = true;
}

} // namespace

bool meansSolid(const QString& name) {
    static const QRegularExpression words(
        "^(is|has|ge)?(collides?|collisions?|collidable|collider|solid|blocked|blocks|blocking|"
        "wall|obstacle|impassable)$");
    return splitNameIntoWords(name).remove(' ').contains(words);
}

void guessRoles(std::vector<LevelLayer>& layers, const std::vector<LayerInfo>& infos,
                const Box& map) {
    std::vector<LayerTraits> all;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const LayerInfo& info = infos[index];
        const NameCategory ownCategory = classifyLayerName(info.name);
        const NameCategory groupCategory = classifyLayerName(info.group);
        LayerTraits& traits = all.emplace_back(
            LayerTraits{&layers[index], &info,
                        ownCategory != NameCategory::None ? ownCategory : groupCategory});
        if (holdsOnlyAreas(traits, map)) {
            // Only the geometry says so, and the user may know better.
            layers[index].isUnsure = guessOwnRole(traits) != backdropRole;
            traits.marksAreas = true;
        }
        traits.isCollisionLayer =
            (ownCategory == NameCategory::Collision || groupCategory == NameCategory::Collision) &&
            !traits.isEmpty() && guessOwnRole(traits) == solidRole;
    }
    const bool hasCollisionLayer = std::ranges::any_of(all, &LayerTraits::isCollisionLayer);
    std::vector<LayerTraits> undecided;
    for (const LayerTraits& traits : all) {
        const bool isOnlyArt =
            hasCollisionLayer && traits.showsArt() && !traits.info->role &&
            classifyLayerName(traits.info->name) != NameCategory::Screen &&
            !splitNameIntoWords(traits.layer->key).contains("colli") && !traits.isCollisionLayer &&
            (traits.layer->kind != LayerKind::Objects || traits.category != NameCategory::None);
        if (const std::optional<LayerRole> role = isOnlyArt ? backdropRole : guessOwnRole(traits))
            traits.layer->guess = *role;
        else
            undecided.push_back(traits);
    }
    guessRemainingRoles(undecided, layers);
    // A collision layer's tiles are mostly markers, such as a faint cross, that stand for their
    // cells.
    for (const LayerTraits& traits : all)
        if (LevelLayer& layer = *traits.layer; !layer.ways.empty())
            layer.guess.solidBy = traits.isCollisionLayer && !statesSolidTiles(layer)
                                      ? SolidBy::Cells
                                      : layer.ways.front();
    std::ranges::for_each(all, freeEntities);
    std::ranges::for_each(all, fixTileObjectsOfWallLayer);
    separateAreas(layers, infos, map);
}

} // namespace hitscope
