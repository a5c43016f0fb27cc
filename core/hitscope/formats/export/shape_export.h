#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/scene/hitbox.h>

/// Hitboxes as engines load them. docs/engine-files.md has the rules. All of this throws
/// InputError.
namespace hitscope {

class ArtLibrary;

enum class ShapeFormat { Godot3, Godot4, Tiled, Phaser, Unity, Convex };

inline QStringList shapeFormatWords() {
    return {"godot3", "godot4", "tiled", "phaser", "unity", "convex"};
}

/// Those that the engine knows its file by, the usual one first.
inline QStringList suffixesOf(ShapeFormat format) {
    return QStringList{
        "tscn", "tscn", "tsx tsj json xml", "json", "meta", "hitboxes"}[static_cast<int>(format)]
        .split(' ');
}

struct ShapeExport {
    HitboxSheet sheet{};
    ShapeFormat to = ShapeFormat::Convex;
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
    /// What the format could not hold, and what is left for the user to do.
    Problems notes{};
};

/// The engine's file that the sheet's art is, or that belongs to it; empty when there is none.
QString originalOf(const HitboxSheet& sheet, ShapeFormat to, ArtLibrary& library);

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
