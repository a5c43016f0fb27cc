#pragma once

#include <hitscope/scene/hitbox_edits.h>

namespace hitscope {
class ArtLibrary;
}

/// The `.hitboxes` files of the open scene. They are saved with it, and are its unsaved work too.

namespace hitscope::gui {

/// Those of the open `sheets`, and of the ones whose edits were undone, that must be written.
std::vector<HitboxSheetPtr> findUnsavedSheets(SheetsByPath sheets, ArtLibrary& library);
/// Gives an error for each that could not be written, and a warning for each backup.
Problems saveSheets(const std::vector<HitboxSheetPtr>& sheets, ArtLibrary& library);

/// The one of the open `sheets` that was made for this art, or else the file beside the art. Null
/// when there is none.
HitboxSheetPtr findSheetForArt(const SheetsByPath& sheets, ArtLibrary& library, const FileArt& art);
/// Shapes belong to the art, so every sprite of it that has none, or has the same as `sprite`, gets
/// these.
void shareSheet(Scene& scene, const Sprite& sprite, const HitboxSheetPtr& sheet);
/// Registers the sheets of objects from another scene with this scene's library.
void adoptSheets(Scene& part, ArtLibrary& library);

} // namespace hitscope::gui
