#pragma once

#include <hitscope/scene/scene.h>

#include <functional>

namespace hitscope {
class ArtLibrary;
}

/// The `.hitboxes` files of the open scene. They are saved with it, and are its unsaved work too.

namespace hitscope::gui {

std::vector<HitboxSheetPtr> unsavedSheets(const Scene& scene, ArtLibrary& library);
/// Gives an error for each that could not be written, and a warning for each backup.
Problems saveSheets(const std::vector<HitboxSheetPtr>& sheets, ArtLibrary& library);

/// The scene's own state of the shapes that were made for this art, or else those beside it. Null
/// when there are none.
HitboxSheetPtr sheetFor(const Scene& scene, ArtLibrary& library, const FileArt& art);
/// Shapes belong to the art, so every sprite of it that has none, or has the same as `sprite`, gets
/// these.
void shareSheet(Scene& scene, const Sprite& sprite, const HitboxSheetPtr& sheet);
/// Follows each sheet whose file is gone to the place that `moved` gives for a path, if the file is
/// there.
void relocateSheets(Scene& scene, ArtLibrary& library,
                    const std::function<QString(const QString&)>& moved);
/// For objects that come from another scene.
void adoptSheets(Scene& part, ArtLibrary& library);

/// The unsaved sheets as comments, which a scene file may begin with.
QByteArray sheetComments(const Scene& scene, ArtLibrary& library);
/// Puts the sheets of such comments back into the scene that was read from the rest.
void restoreSheets(const QByteArray& text, Scene& scene, ArtLibrary& library);

} // namespace hitscope::gui
