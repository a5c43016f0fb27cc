#include <hitscope/formats/level/level_import.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/import_merge.h>

#include <QFileInfo>

namespace hitscope {
namespace {

/// With more pieces than this, sight lines between all pairs would clutter the scene.
constexpr int mostJoinedPieces = 12;

/// Whether the level gives it geometry to collide by. Entities only mark places.
bool isCollisionShape(const Sprite& sprite) {
    if (!sprite.collides)
        return false;
    if (const auto* layer = std::get_if<LayerArt>(&sprite.art))
        return layer->solidBy == SolidBy::Shapes || sprite.loaded.tileObjectShapes;
    return sprite.group == levelGroup();
}

/// Brings the scene's record and sources in line with a level whose file has moved, or whose layers
/// have other names.
void followRenames(Scene& scene, const Level& level) {
    LevelImport& record = *scene.import;
    const QString oldPath = std::exchange(record.file.path, level.files.front());
    QHash<QString, QString> keyOfId;
    for (const LevelLayer& layer : level.layers)
        if (!layer.editorId.isEmpty() && !record.layers.contains(layer.key))
            keyOfId.insert(layer.editorId, layer.key);
    QHash<QString, QString> renamed;
    for (const QString& key : record.layers.keys())
        if (const QString newKey = keyOfId.take(record.layers[key].editorId); !newKey.isEmpty()) {
            renamed[key] = newKey;
            record.layers.insert(newKey, record.layers.take(key));
        }

    std::vector<ImportObject> entries;
    appendImportObjects(entries, scene.sprites, scene.pieces);
    for (auto& [sprite, isPiece, stamp, piece, depth] : entries) {
        sprite.source.layer = renamed.value(sprite.source.layer, sprite.source.layer);
        if (auto* art = std::get_if<LayerArt>(&sprite.art);
            art != nullptr && art->file.path == oldPath)
            art->file.path = record.file.path;
        if (auto* art = std::get_if<FileArt>(&sprite.art);
            art != nullptr && art->file.path == oldPath)
            art->file.path = record.file.path;
    }
    storeImportObjects(scene, entries);
}

void adoptEngineSettings(Settings& settings, const Level& level) {
    settings.engine = level.engine.value_or(settings.engine);
    settings.test = PairTest::Hitboxes;
    const auto ray = std::ranges::find(level.rays, true, &LevelRay::isForSight);
    settings.sightLayers = ray != level.rays.end() ? ray->mask : allCollisionLayers;
}

} // namespace

LoadedScene importLevel(ArtLibrary& library, const QString& path, const QString& level,
                        const LayerRoles& roles, Scene scene, const Progress& progress) {
    const auto source = library.level(QFileInfo(path).absoluteFilePath(), level, progress);
    Problems problems = source->warnings;
    const bool isFirst = !scene.import && scene.testsGroups(levelGroup(), levelGroup());
    const bool hasMoved = scene.import && !QFileInfo::exists(scene.import->file.path);
    if ((hasMoved || wasImportedFrom(scene, path)) && scene.import->level == source->savedName)
        followRenames(scene, *source);
    else
        std::ranges::copy(adoptLevel(scene, *source), std::back_inserter(problems));
    if (isFirst) {
        scene.untestedGroups.emplace_back(levelGroup(), levelGroup());
        scene.settings.sight = source->sight.value_or(scene.settings.sight);
        if (source->engine)
            adoptEngineSettings(scene.settings, *source);
    }
    scene.board = {source->bounds.empty() ? std::nullopt : std::optional(source->bounds),
                   source->square ? source->square : scene.board.square};

    const LevelImport record = makeImportRecord(scene, *source, roles);
    std::vector<ImportObject> incoming = collectImportObjects(*source, record);
    // A scene that already has colliders keeps the test that they were set up for.
    if (isFirst && scene.settings.test == PairTest::Sampled &&
        std::ranges::none_of(scene.sprites, &Sprite::collides) &&
        std::ranges::any_of(incoming, isCollisionShape, &ImportObject::sprite))
        scene.settings.test = PairTest::Hitboxes;
    if (const auto points = std::ranges::count(incoming, true, &ImportObject::isPiece);
        points > mostJoinedPieces && !scene.lines && scene.pieces.size() <= mostJoinedPieces) {
        scene.lines = scene.allLines();
        problems.push_back(
            {Severity::Warning,
             path,
             {},
             "it has " + counted(points, "point") +
                 ", too many for a sight line between every two; add the lines that you want"});
    }
    mergeImport(scene, std::move(incoming), record, roles, library);
    scene.import = record;
    scene.unreadLevelParts = library.unreadLevelParts(scene);
    return {std::move(scene), std::move(problems)};
}

Scene makeLevelScene(const Level& level) {
    LevelImport record;
    for (const LevelLayer& layer : level.layers)
        record.layers.insert(layer.key, {layer.guess});
    Scene scene;
    adoptEngineSettings(scene.settings, level);
    scene.lines.emplace();
    storeImportObjects(scene, collectImportObjects(level, record));
    return scene;
}

} // namespace hitscope
