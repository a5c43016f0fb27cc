#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/scene/scene.h>

/// Masks as a game loads them: opaque white where solid, and transparent elsewhere.
namespace hitscope {

class ArtLibrary;

/// Of the frame that the sprite shows, at its untrimmed size. Throws InputError past the limit on
/// an image's side.
QImage frameMask(const Sprite& sprite, int threshold);

struct MaskSheet {
    std::vector<QImage> pages{};
    /// The frames whose masks the layout cannot hold whole.
    QStringList spoiled{};

    /// Empty when no frame is spoiled.
    QString warning() const;
};

/// Every frame's mask, laid out as `placeOf` says. The sprite's art is a file. Throws InputError.
MaskSheet maskSheet(const Sprite& sprite, ArtLibrary& library, int threshold,
                    const Progress& progress = {});
struct WrittenMask {
    QStringList paths{};
    /// Of the backups that were made.
    Problems notes{};
};

/// Writes each page to its `maskPagePath`. If it `renews` a mask that Hitscope wrote there before,
/// that may be an input.
WrittenMask writeMaskSheet(const MaskSheet& sheet, const QString& path, bool renews = false);

} // namespace hitscope
