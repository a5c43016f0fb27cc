#include <hitscope/formats/level/level_builder.h>

#include <QRegularExpression>

namespace hitscope {
namespace {

constexpr LayerRole backdropRole{};
constexpr LayerRole solidRole{.collides = true, .blocksSight = true};
constexpr LayerRole seeThroughRole{.collides = true};
constexpr LayerRole screenRole{.blocksSight = true};

class RoleWords {
public:
    RoleWords() {
        const auto add = [&](const char* words, LayerRole role) {
            rules_.emplace_back(
                QRegularExpression(QString("\\b(%1)\\b").arg(words), QRegularExpression::UseUnicodePropertiesOption),
                role);
        };
        // The first that matches wins, so "wall shadows" is a backdrop and "water collision" lets sight through.
        add("no|non|not|bg|fg|back(ground|drop)?s?|deco\\w*|shadows?(?! caster)|parallax|overlays?", backdropRole);
        add("sight|los|vision|occlu\\w*|opaque|casters?|fog|smoke|bush\\w*", screenRole);
        add("water|lava|spikes?|hazards?|pits?|holes?|fences?|windows?|glass|traps?|ladders?", seeThroughRole);
        add("\\w*collision\\w*|\\w*collid\\w*|col|coll|solids?|walls?|obstacles?|block\\w*|platforms?|barriers?|"
            "impassable|unwalkable|bound(s|ary|aries)|buildings?|houses?|cliffs?|rocks?|trees?|doors?|physics",
            solidRole);
        add("floors?|foregrounds?|sky|clouds?|grass|paths?|roads?|details?|fringe|above|over|roofs?|lights?|lighting|"
            "walkable|triggers?|zones?|regions?|areas?|rooms?|cameras?|nav\\w*|notes?|ui|hud",
            backdropRole);
    }

    std::optional<LayerRole> roleOf(QString name) const {
        name =
            name.left(200).normalized(QString::NormalizationForm_KC).replace(humps_, " ").toLower().replace(gaps_, " ");
        for (const auto& [words, role] : rules_)
            if (name.contains(words))
                return role;
        return std::nullopt;
    }

private:
    QRegularExpression humps_{"(?<=[a-z])(?=[A-Z])"};
    QRegularExpression gaps_{"\\P{L}+"};
    std::vector<std::pair<QRegularExpression, LayerRole>> rules_;
};

} // namespace

void guessRoles(std::vector<LevelLayer>& layers, const std::vector<LayerHeading>& headings) {
    static const RoleWords words;
    std::vector<LevelLayer*> unnamedTiles;
    bool hasSolid = false;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        LevelLayer& layer = layers[index];
        const LayerHeading& heading = headings[index];
        std::optional<LayerRole> role = heading.role ? heading.role : words.roleOf(heading.name);
        if (!role)
            role = words.roleOf(heading.group);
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
