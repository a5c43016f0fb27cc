#pragma once

#include "document/workspace.h"

/// Adding the images, atlases and `.hitboxes` files that are opened or dropped to the scene.
namespace hitscope::gui {

struct OpenedArt {
    /// One for each file that could be read.
    std::vector<Sprite> sprites;
    Problems problems;
    /// A hint for the status bar, or empty.
    QString notice;
};

/// Any thread may call it.
OpenedArt readArtFiles(ArtLibrary& library, const QStringList& paths, const Progress& progress);

/// Whether its files say that the game tests its shapes, and not its pixels.
bool isTestedByShapes(const Sprite& sprite);
/// Where to centre new art of this width: `middle`, or beside the sprite that is already there if
/// that place is `visible`.
Vec2 findFreePlace(const PreparedScene& shown, Vec2 middle, const Box& visible, int width);
/// Adds the sprites about `centre`, as one undo step. In an empty scene they stay where they are,
/// and choose its engine or its test.
bool addOpenedArt(Workspace& workspace, const Scene& part, Vec2 centre);
/// Leaves the selection and the open editor as the user's next step needs them.
void presentOpenedArt(Workspace& workspace, const Scene& part);

} // namespace hitscope::gui
