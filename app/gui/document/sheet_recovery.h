#pragma once

#include <hitscope/scene/hitbox_edits.h>

namespace hitscope {
class ArtLibrary;
}

/// Unsaved `.hitboxes` files, as a recovery copy holds them.
namespace hitscope::gui {

/// The unsaved sheets as comments, which a scene file may begin with.
QByteArray writeSheetComments(const SheetsByPath& openSheets, ArtLibrary& library);
/// Puts the sheets of such comments back into the scene that was read from the rest, and returns
/// them.
SheetsByPath restoreSheets(const QByteArray& text, Scene& scene, ArtLibrary& library);

} // namespace hitscope::gui
