#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/formats/export/shape_writer.h>
#include <hitscope/formats/format.h>
#include <hitscope/io/file_changes.h>
#include <hitscope/scene/hitbox.h>

/// Hitboxes as engines load them. docs/engine-files.md has the rules. All of this throws
/// InputError.
namespace hitscope {

class ArtLibrary;

struct ShapeExport {
    HitboxSheet sheet{};
    /// One of `allShapeWriters`.
    const ShapeWriter* to = nullptr;
    /// Absolute. Paths in a new file count from its folder.
    QString path{};
    /// Empty for all.
    QString frame{};
    /// The user's own file, to be copied with only its shapes changed. Empty makes a new file.
    QString original{};
};

struct ExportedShapes {
    QByteArray text{};
    /// A sheet of the frames, where the engine cannot load them as they are, and where it must go.
    QImage image{};
    QString imagePath{};
    /// For an export from an original: how it differs from that, and then the other files that
    /// change.
    FileChanges changes{};
    /// What the format could not hold, and what is left for the user to do.
    Problems notes{};
};

/// The engine's file that the sheet's art is, or that belongs to it; empty when there is none.
QString findOriginal(const HitboxSheet& sheet, const ShapeWriter& writer, ArtLibrary& library);

/// Writes no file.
ExportedShapes exportShapes(const ShapeExport& request, ArtLibrary& library,
                            const Progress& progress = {});

/// Whether writing would lose more than shapes: the path is the original, or holds an engine's file
/// that differs from the export in more than those.
bool wouldReplaceOwnFile(const ShapeExport& request, const ExportedShapes& exported);
/// Gives the warnings of `writeFile`. Unless the path is the original, it refuses one for which
/// `wouldReplaceOwnFile` holds.
[[nodiscard]] Problems writeExport(const ShapeExport& request, const ExportedShapes& exported);

} // namespace hitscope
