#include <hitscope/formats/level/level_builder.h>

#include <QRegularExpression>

namespace hitscope {
namespace {

constexpr LayerRole backdropRole{};
constexpr LayerRole solidRole{.collides = true, .blocksSight = true};
constexpr LayerRole seeThroughRole{.collides = true};
constexpr LayerRole screenRole{.blocksSight = true};

QRegularExpression anyOfWords(const char* words) {
    return QRegularExpression(QString("\\b(%1)\\b").arg(words), QRegularExpression::UseUnicodePropertiesOption);
}

std::optional<LayerRole> roleOfName(QString name) {
    // The first that matches wins, so "wall shadows" is a backdrop and "water collision" lets sight through.
    static const std::vector<std::pair<QRegularExpression, LayerRole>> rules{
        {anyOfWords("no|non|not|bg|fg|back(ground|drop)?s?|deco\\w*|shadows?(?! caster)|parallax|overlays?"),
         backdropRole},
        {anyOfWords("sight|los|vision|occlu\\w*|opaque|casters?|fog|smoke|bush\\w*"), screenRole},
        {anyOfWords("water|lava|spikes?|hazards?|pits?|holes?|fences?|windows?|glass|traps?|ladders?"), seeThroughRole},
        {anyOfWords(
             "\\w*collision\\w*|\\w*collid\\w*|col|coll|solids?|walls?|obstacles?|block\\w*|platforms?|barriers?|"
             "impassable|unwalkable|bound(s|ary|aries)|buildings?|houses?|cliffs?|rocks?|trees?|doors?|physics"),
         solidRole},
        {anyOfWords(
             "floors?|foregrounds?|sky|clouds?|grass|paths?|roads?|details?|fringe|above|over|roofs?|lights?|lighting|"
             "walkable|triggers?|zones?|regions?|areas?|rooms?|cameras?|nav\\w*|notes?|ui|hud"),
         backdropRole}};
    static const QRegularExpression humps("(?<=[a-z])(?=[A-Z])");
    static const QRegularExpression gaps("\\P{L}+");
    name = name.left(200).normalized(QString::NormalizationForm_KC).replace(humps, " ").toLower().replace(gaps, " ");
    for (const auto& [words, role] : rules)
        if (name.contains(words))
            return role;
    return std::nullopt;
}

} // namespace

void guessRoles(std::vector<LevelLayer>& layers, const std::vector<LayerHeading>& headings) {
    std::vector<LevelLayer*> unnamedTiles;
    bool hasSolid = false;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        LevelLayer& layer = layers[index];
        const LayerHeading& heading = headings[index];
        std::optional<LayerRole> role = heading.role ? heading.role : roleOfName(heading.name);
        if (!role)
            role = roleOfName(heading.group);
        layer.guess = role.value_or(layer.kind == LayerKind::IntGrid   ? solidRole
                                    : layer.kind == LayerKind::Objects ? seeThroughRole
                                                                       : backdropRole);
        hasSolid = hasSolid || layer.guess == solidRole;
        if (!role && layer.kind == LayerKind::Tiles && layer.visible)
            unnamedTiles.push_back(&layer);
    }
    // With no name to go by, the lowest of several tile layers is the floor and the rest stand on it.
    const auto lowest = std::ranges::find(layers, LayerKind::Tiles, &LevelLayer::kind);
    for (LevelLayer* layer : unnamedTiles)
        if (!hasSolid && (unnamedTiles.size() == 1 || layer != &*lowest))
            layer->guess = solidRole;
}

} // namespace hitscope
