#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/scene/scene.h>

namespace hitscope {

class ArtLibrary;

/// The newest format of `.hitscope` files. A scene is written in the lowest one that holds it.
constexpr int sceneFormat = 3;

struct LoadedScene {
    Scene scene{};
    /// Warnings, and an error for each sprite whose art could not be read and each such part of the
    /// scene's level. Such a sprite stays in the scene.
    Problems problems{};
};

/// Reads a scene and its art. Throws InputError when the scene itself cannot be read.
LoadedScene loadScene(const QString& path, const Progress& progress = {});
/// The same from memory. `path` names it in messages and anchors its relative paths.
LoadedScene parseScene(const QByteArray& bytes, const QString& path, const Progress& progress = {});
/// Reads the art of a scene that was built in code, which `PreparedScene` needs. Throws InputError
/// past a limit.
LoadedScene loadArt(Scene scene, const Progress& progress = {});

/// For Hitscope's own programs, which share files between scenes.
LoadedScene loadScene(const QString& path, ArtLibrary& library, const Progress& progress = {});
LoadedScene parseScene(const QByteArray& bytes, const QString& path, ArtLibrary& library,
                       const Progress& progress = {});

/// The file's text, with paths relative to `path`; with all paths absolute when `path` is empty.
QByteArray sceneText(const Scene& scene, const QString& path);
/// Of the files that this process has read, it replaces only a scene. A file that it replaces is
/// kept as a backup, unless Hitscope wrote it and nobody has changed it since; the result then has
/// a warning that says where. A failure throws InputError and leaves the old file whole.
Problems saveScene(const Scene& scene, const QString& path);
/// The same for a scene that the user has edited. `earlier` is what it was when the file was last
/// read or saved. While the file holds just that, with no comment or layout of the user's, it needs
/// no backup.
[[nodiscard]] Problems saveEditedScene(const Scene& scene, const QString& path,
                                       const Scene& earlier);
/// The same for a scene that a command has brought up to date, and to which the user has added
/// nothing new.
[[nodiscard]] Problems saveUpdatedScene(const Scene& scene, const QString& path,
                                        const Scene& earlier);
/// The same as `saveScene` for a scene made from another, which must not take that one's place: it
/// replaces nothing that was read.
[[nodiscard]] Problems exportScene(const Scene& scene, const QString& path);

/// With the pixels or shapes of every file in place of its path. Throws InputError for art that is
/// missing or too large.
Scene selfContained(const Scene& scene);

} // namespace hitscope
