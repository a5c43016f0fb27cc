#include "panels/scene_groups.h"

#include <hitscope/base/short_names.h>
#include <hitscope/scene/walls.h>

#include <map>

namespace hitscope::gui {
namespace {

/// In the order of ObjectKind.
constexpr std::array kindTitles{"Sprites", "Pieces",    "Sight lines", "Doors",  "Windows",
                                "Walls",   "Obstacles", "Layers",      "Scenery"};

/// The kind or the layer, where one says enough, and otherwise both.
QString makeGroupTitle(ObjectKind kind, const QString& layer, bool isOnlyLayer, bool isOnlyKind) {
    QString kindTitle = kindTitles[static_cast<std::size_t>(kind)];
    const bool isWall =
        kind == ObjectKind::Wall || kind == ObjectKind::Door || kind == ObjectKind::Window;
    if (layer.isEmpty() || (isWall && isOnlyLayer))
        return kindTitle;
    return isOnlyKind && !isWall ? layer : kindTitle + ": " + layer;
}

} // namespace

ObjectKind classifySprite(const Sprite& sprite) {
    if (sprite.map.door != Door::None)
        return ObjectKind::Door;
    if (asWallShape(sprite) != nullptr)
        return sprite.blocksSight ? ObjectKind::Wall : ObjectKind::Window;
    if (isLevelLayer(sprite))
        return ObjectKind::Layer;
    if (sprite.map.isModule || (!sprite.collides && !sprite.blocksSight))
        return ObjectKind::Scenery;
    return sprite.blocksSight ? ObjectKind::Obstacle : ObjectKind::Sprite;
}

std::vector<SceneGroup> groupSceneObjects(const Scene& scene, const SharedList<Line>& lines,
                                          const QString& filter) {
    std::map<ObjectKind, std::map<QString, SceneGroup>> byKindAndLayer;
    const auto add = [&](ObjectKind kind, const QString& layer, int index, const QString& label,
                         const QString& group = {}) {
        const auto matches = [&](const QString& text) {
            return text.contains(filter, Qt::CaseInsensitive);
        };
        if (!matches(label) && !matches(layer) && !matches(group))
            return;
        const bool isNamedForKind =
            layer.compare(kindTitles[static_cast<std::size_t>(kind)], Qt::CaseInsensitive) == 0;
        SceneGroup& own = byKindAndLayer[kind][isNamedForKind ? QString() : layer];
        own.items.push_back(index);
        own.labels << label;
    };
    for (int index = scene.sprites.size() - 1; index >= 0; --index) {
        const Sprite& sprite = scene.sprites[index];
        const ObjectKind kind = classifySprite(sprite);
        add(kind, kind == ObjectKind::Layer ? QString() : sprite.source.layer, index, sprite.id,
            sprite.group);
    }
    for (int index = 0; index < scene.pieces.size(); ++index)
        add(ObjectKind::Piece, scene.pieces[index].source.layer, index, scene.pieces[index].id);
    for (int index = 0; index < lines.size(); ++index)
        add(ObjectKind::Line, {}, index, lines[index].from + " → " + lines[index].to);

    QHash<QString, int> kindsInLayer;
    for (const auto& [kind, byLayer] : byKindAndLayer)
        for (const auto& [layer, group] : byLayer)
            ++kindsInLayer[layer];
    std::vector<SceneGroup> groups;
    for (auto& [kind, byLayer] : byKindAndLayer)
        for (auto& [layer, group] : byLayer) {
            group.kind = kind;
            group.title =
                makeGroupTitle(kind, layer, byLayer.size() == 1, kindsInLayer[layer] == 1);
            if (kind != ObjectKind::Line)
                group.labels = shortenPaths(group.labels);
            groups.push_back(std::move(group));
        }
    return groups;
}

} // namespace hitscope::gui
