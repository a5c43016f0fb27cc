#pragma once

#include <hitscope/formats/godot/project_listing.h>
#include <hitscope/formats/level/level.h>

/// What `import` does only for Godot projects and levels.
namespace hitscope::cli {

QByteArray listProjectScenes(const GodotProjectListing& project, bool asJson);
/// `name` is a path in the project, or the name of a level's file. Empty means its first level.
QString chooseProjectLevel(const GodotProjectListing& project, const QString& name);

/// Applies the value of --sight-by.
void chooseSightBlockers(Scene& scene, const Level& level, const QString& choice);
/// Lines that say what blocks sight, and what the level's rays suggest. None for other levels.
QStringList describeSightBlockers(const Scene& scene, const Level& level);

} // namespace hitscope::cli
