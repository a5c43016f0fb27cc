#pragma once

#include "document/workspace.h"

/// Changes to where the selected sprites take their art, masks and hitboxes from. Each is one undo
/// step, and none writes to a file.
namespace hitscope::gui {

/// Reads the files of `sources` on the lane, and then calls `edit` with the selection as it is now.
/// `edit` finds the files in the library. It is not called if another scene was opened meanwhile.
void readThenEdit(Workspace& workspace, JobLane& lane, const std::vector<ArtSource>& sources,
                  std::function<void()> edit);

void replaceArt(Workspace& workspace, const FileArt& art);
/// Cuts those that show this file into a grid of frames.
void sliceSheet(Workspace& workspace, const FilePath& file, const Grid& grid);
/// Selects the sprite, and gives it these parts of its file.
void useLayers(Workspace& workspace, const QString& id, const FileArt& art, const ArtSource& mask);
void setSliceKeysLastOneFrame(Workspace& workspace, bool on);
/// The path of a sprite's whole image, if there is a digit in its name; otherwise empty.
QString numberedImagePath(const Sprite& sprite);
/// Makes the numbered files beside each one's image its frames. False when there are none.
bool playNumberedFiles(Workspace& workspace, JobLane& lane);

void setBrightnessAsAlpha(Workspace& workspace, bool on);
void removeColourKeys(Workspace& workspace);

/// Replaces every mask of the selected sprites.
void useMaskImage(Workspace& workspace, const FileArt& mask);
void removeFrameMasks(Workspace& workspace);
void removeOwnMasks(Workspace& workspace);
/// Makes the files to which a sprite's mask was exported its mask, unless it has changed since.
void linkMask(Workspace& workspace, const Sprite& exported, const QStringList& paths);

/// With `lostPath`, the file is for every sprite that used that one, selected or not.
void useHitboxFile(Workspace& workspace, const QString& path, const QString& lostPath);
void stopUsingHitboxes(Workspace& workspace);

} // namespace hitscope::gui
