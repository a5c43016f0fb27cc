// What a scene remembers of its import, and how that compares with the level now.
#include <hitscope/base/phrases.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/formats/level/stamp.h>

#include <QFileInfo>

namespace hitscope {
namespace {

/// The layers that were solid at the last import and are now guessed to be backdrops, and new
/// object layers that count as backdrops only because of their size.
QStringList findLayersNoLongerSolid(const Scene& scene, const Level& level) {
    QStringList keys;
    for (const LevelLayer& layer : level.layers) {
        const LayerRole before = scene.import->layers.value(layer.key).role;
        const LayerRole now = chooseLayerRole(scene, layer);
        const bool isNewArea = layer.isUnsure && layer.kind == LayerKind::Objects &&
                               !scene.import->layers.contains(layer.key);
        if ((before.collides || before.blocksSight || isNewArea) && !now.collides &&
            !now.blocksSight)
            keys << "the layer " + inQuotes(layer.key);
    }
    return keys;
}

} // namespace

LevelImport makeImportRecord(const Scene& scene, const Level& level, const LayerRoles& roles) {
    LevelImport record{{level.files.front(), scene.import->file.savedAbsolute}, level.savedName};
    for (const LevelLayer& layer : level.layers) {
        const LayerRole role = roles.value(layer.key, chooseLayerRole(scene, layer));
        const bool chosen =
            roles.contains(layer.key) || scene.import->layers.value(layer.key).chosen;
        record.layers.insert(layer.key,
                             {role, chosen, role.imported ? layer.stamps : QMap<QString, QString>(),
                              layer.editorId});
    }
    return record;
}

bool wasImportedFrom(const Scene& scene, const QString& path) {
    return scene.import && QFileInfo(scene.import->file.path) == QFileInfo(path);
}

bool isAsImported(const Scene& scene, const Sprite& sprite) {
    if (!scene.import || sprite.source.empty() || sprite.hasOwnMask() || sprite.solid.obstacles)
        return false;
    const ImportedLayer layer = scene.import->layers.value(sprite.source.layer);
    const QString now = computeImportStamp(sprite);
    const QString imported = layer.stamps.value(sprite.source.object);
    return sprite.collides == layer.role.collides &&
           sprite.blocksSight == blocksSightInRole(sprite, layer.role) &&
           extractGeometryDigest(now) == extractGeometryDigest(imported) &&
           extractDigest(now, StampPart::Filter) == extractDigest(imported, StampPart::Filter);
}

LayerRole chooseLayerRole(const Scene& scene, const LevelLayer& layer) {
    return scene.import && scene.import->layers.value(layer.key).chosen
               ? scene.import->layers[layer.key].role
               : layer.guess;
}

bool hasImportedLayers(const Scene& scene, const QString& keyStart) {
    const auto hasPrefix = [&](const QString& key) { return key.startsWith(keyStart); };
    return scene.import && std::ranges::any_of(scene.import->layers.keys(), hasPrefix);
}

void setLayersBlockSight(Scene& scene, const QString& keyStart, bool blocks) {
    for (auto layer = scene.import->layers.begin(); layer != scene.import->layers.end(); ++layer)
        if (layer.key().startsWith(keyStart)) {
            layer->role.blocksSight = blocks;
            layer->chosen = true;
        }
    for (int index = 0; index < scene.sprites.size(); ++index)
        if (scene.sprites[index].source.layer.startsWith(keyStart))
            scene.sprites.edit(index).blocksSight = blocks;
}

bool isOutdated(const Scene& scene, const Level& level) {
    return makeImportRecord(scene, level, {}).layers != scene.import->layers;
}

Problems collectImportWarnings(const Scene& scene, const Level* level) {
    if (!scene.import)
        return {};
    Problems warnings;
    const auto warn = [&](const QString& cause) {
        warnings.push_back({Severity::Warning, scene.import->file.path, {}, cause});
    };
    if (level != nullptr && isOutdated(scene, *level)) {
        const QStringList backdrops = findLayersNoLongerSolid(scene, *level);
        warn(backdrops.isEmpty()
                 ? "it has changed since it was imported; import it onto the scene again to save "
                   "the changes"
                 : "the role of " + listFirstFew(backdrops) +
                       " is now guessed to be a backdrop; import it onto the scene again, and give "
                       "it its role if it is solid");
    }
    QStringList gone;
    const auto note = [&](const auto& entry) {
        if (scene.isGoneFromLevel(entry.source))
            gone << inQuotes(entry.id);
    };
    std::ranges::for_each(scene.sprites, note);
    std::ranges::for_each(scene.pieces, note);
    if (!gone.isEmpty())
        warn("it no longer gives " + listFirstFew(gone) +
             ", which the scene keeps for a pin, line, mask, hitbox or note of yours, and does not "
             "test; delete what "
             "is not wanted");
    return warnings;
}

} // namespace hitscope
