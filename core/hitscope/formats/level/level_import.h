#pragma once

#include <hitscope/formats/level/level.h>
#include <hitscope/formats/scene_file.h>

namespace hitscope {

/// By layer key. A layer that is not here keeps the role that the user gave it before, or else its
/// guess.
using LayerRoles = QHash<QString, LayerRole>;

/// The group of every layer and fixed shape of a level. An imported scene does not test it against
/// itself.
inline QString levelGroup() {
    return "level";
}

/// The first object layer in which a copy of a Tiled map has the scene's own obstacles.
inline QString fixesLayer() {
    return "Hitscope fixes";
}

/// `scene` brought up to date with a level, which is the file's first when `level` is empty;
/// docs/formats.md has the rules. Onto an empty scene, this is a plain import. The problems are the
/// level's warnings. Throws InputError.
LoadedScene importLevel(ArtLibrary& library, const QString& path, const QString& level = {},
                        const LayerRoles& roles = {}, Scene scene = {},
                        const Progress& progress = {});

/// The level's objects in their guessed roles, tested by hitboxes. It is for looking at a level,
/// and has no record of an import.
Scene makeLevelScene(const Level& level);

/// What the scene would remember of importing the level now. Requires `scene.import`.
LevelImport makeImportRecord(const Scene& scene, const Level& level, const LayerRoles& roles);
/// The role that a new import gives the layer unless it is told another.
LayerRole chooseLayerRole(const Scene& scene, const LevelLayer& layer);

/// The level that the scene was imported from. A scene of format 1 shows that only by its layers
/// and tiles.
std::optional<LayerArt> findSourceLevel(const Scene& scene);
/// Gives a scene with no record of this level one, by matching its sprites and pieces with the
/// level's. Returns warnings.
Problems adoptLevel(Scene& scene, const Level& level);

/// Whether the sprite is one of the level's, with the art, pose and the role that the import gave
/// it.
bool isAsImported(const Scene& scene, const Sprite& sprite);
/// Whether the scene has a record of this file.
bool wasImportedFrom(const Scene& scene, const QString& path);
/// Whether the key of an imported layer starts with `keyStart`.
bool hasImportedLayers(const Scene& scene, const QString& keyStart);
/// Sets `blocksSight` on those layers and their sprites. Requires `scene.import`.
void setLayersBlockSight(Scene& scene, const QString& keyStart, bool blocks);
/// Whether the level of the scene's import has changed since.
bool isOutdated(const Scene& scene, const Level& level);
/// Warns of an outdated import, and of objects that the level no longer has. `level` is null when
/// it could not be read.
Problems collectImportWarnings(const Scene& scene, const Level* level);

} // namespace hitscope
