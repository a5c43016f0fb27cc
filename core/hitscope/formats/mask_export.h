#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/scene/scene.h>

/// Masks as a game loads them: opaque white where solid, and transparent elsewhere.
namespace hitscope {

class ArtLibrary;

/// The mask of the frame that the sprite shows, at its untrimmed size. Throws InputError past the
/// limit on an image's side.
QImage frameMask(const Sprite& sprite, int threshold);

struct MaskSheet {
    std::vector<QImage> pages{};
    /// The frames whose masks the layout cannot hold whole.
    QStringList incompleteFrames{};

    /// Empty when no frame is spoiled.
    QString warning() const;
};

/// Every frame's mask, laid out as `findFramePlace` says. The sprite's art is a file. Throws
/// InputError.
MaskSheet maskSheet(const Sprite& sprite, ArtLibrary& library, int threshold,
                    const Progress& progress = {});
struct WrittenMask {
    QStringList paths{};
    /// One for each backup that was made.
    Problems notes{};
};

/// Writes each page to its `maskPagePath`. With `renews`, it may overwrite a mask that Hitscope
/// wrote earlier, even if that is one of the input files.
WrittenMask writeMaskSheet(const MaskSheet& sheet, const QString& path, bool renews = false);

} // namespace hitscope
