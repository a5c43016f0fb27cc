#pragma once

#include "document/workspace.h"

#include <hitscope/formats/level/level_import.h>

/// Making the contents of a document from a scene file, an example or a level. The `read` functions
/// run on any thread, and throw InputError.
namespace hitscope::gui {

Document::Contents readSceneFile(const QString& path, const Progress& progress);
/// The same, as an untitled scene.
Document::Contents readExampleScene(const QString& path, const Progress& progress);
/// Loads the art and the shapes of a scene that was made in memory.
Document::Contents readUntitledScene(Scene scene, const QString& title, const Progress& progress);
Document::Contents readLevelScene(const std::shared_ptr<ArtLibrary>& library, const QString& path,
                                  const QString& name, const LayerRoles& roles,
                                  const Progress& progress);

/// The level at `path`, with the roles that the user chose when `scene` was imported from it in
/// place of the guesses.
Level withChosenRoles(Level level, const Scene& scene, const QString& path);
/// Imports the open scene's level again, as one undo step. `offered` has the roles that the user
/// was shown, and `roles` the answer.
void updateFromLevel(Workspace& workspace, const Level& offered, LayerRoles roles);

/// Whether the document differs from the scene that was opened only in poses and settings.
bool isOnlyMoved(const Document& document, const Scene& opened);

} // namespace hitscope::gui
