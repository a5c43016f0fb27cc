#pragma once

#include "document/workspace.h"

/// Bringing sprites into the scene from files, the clipboard and the Art panel.
namespace hitscope::gui {

/// Whether the path names a file or a series of numbered files.
bool artExists(const QString& path);
/// A sprite of one frame, loaded, with the frame's pivot as its origin. `source` need name no
/// frame. It has the hitboxes that lie beside the file. Without `frame` it stands for the whole
/// file, and shows the first.
Sprite loadSpriteForFrame(ArtLibrary& library, FileArt source, std::optional<int> frame);
/// `showFrame`, for a sprite that may have no such frame, or no file.
void setFrame(Sprite& sprite, ArtLibrary& library, int frame);
/// Null for art that is no file.
FilePath* findFilePath(ArtSource& source);
/// All the frames of the sprite's file; null when its art is no file or could not be read.
std::shared_ptr<const Art> findSpriteArt(const Sprite& sprite, ArtLibrary& library);

/// Which of `art`'s frames the sprite shows; -1 when its file has changed and no longer has it.
int findCurrentFrame(const Sprite& sprite, const Art& art);

Vec2 objectPosition(const Scene& scene, ObjectRef object);
Vec2& editPosition(Scene& scene, ObjectRef object);

/// The sprites in rows, with room between them.
Scene layOutSprites(const std::vector<Sprite>& sprites);
/// `insert`, within an edit. The new sprites get the edited shapes of their `.hitboxes` files.
QStringList insertObjects(Scene& scene, const Document& document, const Scene& part, Vec2 move);
/// Adds and selects the objects, as one undo step: centred on `centre`, or else where they are.
bool place(Workspace& workspace, const QString& label, const Scene& part,
           std::optional<Vec2> centre,
           const std::function<void(Scene&, const QStringList& added)>& finish = {});

} // namespace hitscope::gui
