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
enum class Sense {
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

Sense senseOf(const QString& name) {
    // The first that matches wins, so "wall shadows" is scenery and "water collision" lets sight
    // through.
    static const std::array senses{
        anyOfWords("no|non|not|bg|fg|back(ground|drop)?s?|shadows?(?! caster)|parallax|overlays?"),
        anyOfWords("deco\\w*"),
        anyOfWords("sight|los|vision|occlu\\w*|opaque|casters?|fog|smoke|bush\\w*"),
        anyOfWords("water|lava|spikes?|hazards?|pits?|holes?|fences?|windows?|glass|traps?"),
        anyOfWords("\\w*collision\\w*|\\w*collid\\w*|col|coll|blocked|blocking|impassable|"
                   "unwalkable|physics"),
        anyOfWords("solids?|walls?|obstacles?|block\\w*|platforms?|barriers?|buildings?|houses?|"
                   "cliffs?|rocks?|trees?|doors?"),
        anyOfWords("foregrounds?|sky|clouds?|above|over|overhead|roofs?|lights?|lighting|triggers?|"
                   "zones?|regions?|"
                   "cameras?|nav\\w*|notes?|ui|hud"),
        anyOfWords("floors?|grass\\w*|meadows?|soil|sand|snow|ice|mud|carpets?|rugs?|paths?|roads?|"
                   "bridges?|details?|"
                   "fringe|walkable|areas?|rooms?|empty|air|none|void|ladders?|stairs?"),
        anyOfWords("bound(s|ary|aries)"),
        anyOfWords("grounds?|terrain|land")};
    const QString words = wordsOf(name);
    return static_cast<Sense>(
        std::ranges::find_if(
            senses, [&](const QRegularExpression& sense) { return words.contains(sense); }) -
        senses.begin());
}

/// By shapes or a property, which the file states tile by tile.
bool statesSolidTiles(const LevelLayer& layer) {
    return !layer.ways.empty() &&
           (layer.ways.front() == SolidBy::Shapes || layer.ways.front() == SolidBy::Property);
}

struct Clues {
    LevelLayer* layer;
    const LayerHeading* heading;
    Sense sense;
    bool isCollisionLayer = false;
    /// Its shapes cover so much of the map that they mark areas, and are no walls.
    bool marksAreas = false;

    bool isEmpty() const {
        return layer->kind == LayerKind::Objects ? layer->sprites.empty() : heading->cells == 0;
    }
    /// A side view's ground leaves room for the sky, and the walls of anything larger than a sketch
    /// leave room to walk.
    bool liesEverywhere() const {
        return sense == Sense::Ground ? heading->filled > 0.6
                                      : heading->filled > 0.9 && heading->cells > 100;
    }
    bool showsArt() const {
        return layer->kind != LayerKind::IntGrid &&
               std::ranges::all_of(layer->sprites, [](const Sprite& sprite) {
                   return std::holds_alternative<LayerArt>(sprite.art);
               });
    }
};

/// Nothing where the name and the kind leave it to the other layers.
std::optional<LayerRole> ownRole(const Clues& clues) {
    const LevelLayer& layer = *clues.layer;
    if (clues.heading->role)
        return clues.heading->role;
    if (clues.sense == Sense::Scenery || clues.sense == Sense::Overhead || clues.marksAreas)
        return backdropRole;
    static const QRegularExpression spawns = anyOfWords("(re)?spawn\\w*");
    if (clues.sense == Sense::None && !clues.showsArt() && wordsOf(layer.name).contains(spawns))
        return backdropRole;
    if (clues.sense == Sense::Screen || clues.sense == Sense::Hazard)
        return clues.sense == Sense::Screen ? screenRole : seeThroughRole;
    if (clues.sense == Sense::Collision || clues.sense == Sense::Wall ||
        clues.sense == Sense::Bounds || statesSolidTiles(layer))
        return solidRole;
    if (clues.sense == Sense::Decoration || clues.sense == Sense::Floor)
        return backdropRole;
    if (layer.kind == LayerKind::Objects)
        return clues.sense == Sense::Ground ? solidRole : seeThroughRole;
    if (layer.kind == LayerKind::IntGrid || (layer.kind == LayerKind::Tiles && layer.visible))
        return std::nullopt;
    return backdropRole;
}

/// For the layers that nothing else tells of.
void guessTheRest(const std::vector<Clues>& open, const std::vector<LevelLayer>& layers) {
    // A few fixes say nothing of which layer has the walls.
    const bool hasSolid = std::ranges::any_of(layers, [](const LevelLayer& layer) {
        return layer.guess == solidRole && !layer.name.startsWith(fixesLayer());
    });
    const bool statesSolid = std::ranges::any_of(layers, statesSolidTiles);
    const bool isSideView = std::ranges::any_of(
        layers, [](const LevelLayer& layer) { return wordsOf(layer.name).contains("platform"); });
    const auto tiles = std::ranges::count(open, LayerKind::Tiles,
                                          [](const Clues& clues) { return clues.layer->kind; });
    const auto lowest = std::ranges::find(layers, LayerKind::Tiles, &LevelLayer::kind);
    for (const Clues& clues : open) {
        LevelLayer& layer = *clues.layer;
        const bool isGrid = layer.kind == LayerKind::IntGrid;
        // With no name to go by, the lowest of several tile layers is the floor and the rest stand
        // on it.
        const bool standsOnFloor = !hasSolid && (tiles == 1 || &layer != &*lowest);
        const bool isSolid =
            clues.sense == Sense::Ground
                ? !clues.liesEverywhere() && (isGrid || (!statesSolid && (!hasSolid || isSideView)))
                : isGrid || (standsOnFloor && !clues.liesEverywhere());
        layer.guess = isSolid ? solidRole : backdropRole;
        layer.isUnsure = !clues.isEmpty() &&
                         (isSolid || !hasSolid || (clues.sense == Sense::Ground && !statesSolid));
    }
}

/// The area that a filled shape covers, as a share of the map's. 0 for a line or a tile.
double shareOfMap(const Sprite& sprite, const Box& map) {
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
    const auto [low, high] = cornersOf(corners);
    const Box bounds = pixelsBetween(low, high);
    const double onMap =
        bounds.empty() ? 0 : 1.0 * intersection(bounds, map).area() / bounds.area();
    return filled * boxArea * std::abs(sprite.pose.scale.x * sprite.pose.scale.y) * onMap /
           map.area();
}

bool isStatedAsWalls(const LayerHeading& heading) {
    // A "Camera Collider" holds the camera, and nothing else.
    static const QRegularExpression markers = anyOfWords("cam(era)?s?|triggers?|zones?|nav\\w*");
    const QString path = heading.group + ' ' + heading.name;
    const Sense sense = senseOf(path);
    const bool isNamedSo = sense == Sense::Wall || sense == Sense::Collision;
    return heading.role || (isNamedSo && !wordsOf(path).contains(markers));
}

bool coversMostOfMap(const Sprite& sprite, const Box& map) {
    return shareOfMap(sprite, map) > 0.5;
}

/// Whether every shape covers most of the map, or on a layer of bounds, whether they cover nearly
/// all of it together, as the boxes of its rooms do.
bool holdsOnlyAreas(const Clues& clues, const Box& map) {
    const std::vector<Sprite>& sprites = clues.layer->sprites;
    if (sprites.empty() || isStatedAsWalls(*clues.heading))
        return false;
    double together = 0;
    for (const Sprite& sprite : sprites)
        together += shareOfMap(sprite, map);
    return std::ranges::all_of(
               sprites, [&](const Sprite& sprite) { return coversMostOfMap(sprite, map); }) ||
           (clues.sense == Sense::Bounds && together > 0.8 &&
            std::ranges::none_of(
                sprites, [&](const Sprite& sprite) { return coversMostOfMap(sprite, map); }));
}

/// Gives each shape that covers most of the map, on a layer that is solid, a backdrop layer of its
/// own behind that one.
void separateAreas(std::vector<LevelLayer>& layers, const std::vector<LayerHeading>& headings,
                   const Box& map) {
    UniqueNames keys;
    for (const LevelLayer& layer : layers)
        keys.take(layer.key);
    std::vector<LevelLayer> separated;
    for (LevelLayer& layer : layers) {
        const bool isSolid = layer.guess.collides || layer.guess.blocksSight;
        const bool mayHoldAreas = isSolid && !isStatedAsWalls(headings[layer.index]);
        std::erase_if(layer.sprites, [&](const Sprite& sprite) {
            if (!mayHoldAreas || !coversMostOfMap(sprite, map))
                return false;
            LevelLayer& own =
                separated.emplace_back(LevelLayer{.key = keys.take(layer.key + '/' + sprite.id),
                                                  .name = sprite.id,
                                                  .kind = layer.kind,
                                                  .visible = layer.visible,
                                                  .sprites = {sprite},
                                                  .isUnsure = true,
                                                  .index = layer.index,
                                                  .objectIndices = layer.objectIndices});
            own.sprites.front().source.layer = own.key;
            return true;
        });
        separated.push_back(std::move(layer));
    }
    layers = std::move(separated);
}

} // namespace

bool meansSolid(const QString& name) {
    static const QRegularExpression words(
        "^(is|has|ge)?(collides?|collisions?|collidable|collider|solid|blocked|"
        "blocks|blocking|wall|obstacle|impassable)$");
    return wordsOf(name).remove(' ').contains(words);
}

void guessRoles(std::vector<LevelLayer>& layers, const std::vector<LayerHeading>& headings,
                const Box& map) {
    std::vector<Clues> all;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const LayerHeading& heading = headings[index];
        const Sense own = senseOf(heading.name);
        const Sense ofGroup = senseOf(heading.group);
        Clues& clues =
            all.emplace_back(Clues{&layers[index], &heading, own != Sense::None ? own : ofGroup});
        if (holdsOnlyAreas(clues, map)) {
            // Only the geometry says so, and the user may know better.
            layers[index].isUnsure = ownRole(clues) != backdropRole;
            clues.marksAreas = true;
        }
        clues.isCollisionLayer = (own == Sense::Collision || ofGroup == Sense::Collision) &&
                                 !clues.isEmpty() && ownRole(clues) == solidRole;
    }
    const bool hasCollisionLayer = std::ranges::any_of(all, &Clues::isCollisionLayer);
    std::vector<Clues> open;
    for (const Clues& clues : all) {
        const bool isOnlyArt =
            hasCollisionLayer && clues.showsArt() && !clues.heading->role &&
            senseOf(clues.heading->name) != Sense::Screen &&
            !wordsOf(clues.layer->key).contains("colli") && !clues.isCollisionLayer &&
            (clues.layer->kind != LayerKind::Objects || clues.sense != Sense::None);
        if (const std::optional<LayerRole> role = isOnlyArt ? backdropRole : ownRole(clues))
            clues.layer->guess = *role;
        else
            open.push_back(clues);
    }
    guessTheRest(open, layers);
    // A collision layer's tiles are mostly markers, such as a faint cross, that stand for their
    // cells.
    for (const Clues& clues : all)
        if (LevelLayer& layer = *clues.layer; !layer.ways.empty())
            layer.guess.solidBy = clues.isCollisionLayer && !statesSolidTiles(layer)
                                      ? SolidBy::Cells
                                      : layer.ways.front();
    separateAreas(layers, headings, map);
}

} // namespace hitscope
