#pragma once

#include <QStringList>

namespace hitscope {

struct Art;
struct ExportedShapes;
struct NewShapes;
struct ShapeExport;

/// One way to export hitboxes. It is defined in its format's folder and listed in its `Format`.
struct ShapeWriter {
    /// The value of `--to`.
    const char* word;
    /// Its place in lists of the writers.
    int order;
    /// The file suffixes that the engine accepts, separated by spaces, the usual one first.
    const char* suffixes;

    /// What the export dialog shows.
    const char* engineName;
    const char* fileType;
    const char* description;
    /// Added to the art's name to suggest one for a new file.
    const char* nameEnding = "";

    /// The text of a new file. It lacks the shapes if there is a `withShapes` to put them in. `art`
    /// is null when there is none.
    QByteArray (*newFile)(const ShapeExport& request, const Art* art, NewShapes& shapes,
                          ExportedShapes& exported);
    /// Puts shapes into any file of the format. Null if it can only make new files.
    QByteArray (*withShapes)(const QByteArray& text, const QString& path,
                             NewShapes& shapes) = nullptr;
    /// Without `withShapes`: the message for a user who asks it to change a file.
    const char* newFilesOnlyMessage = "";
    /// Without `withShapes`: whether replacing a file of this format by the export, of whatever
    /// format, would lose more than shapes.
    bool (*wouldLoseWork)(const QByteArray& existing, const ShapeExport& request) = nullptr;
    /// Optional. Why a file of the right format is still not for this writer; empty when it is.
    QString (*findMismatch)(const QByteArray& text, const QString& path) = nullptr;
    /// Optional. Makes the changed text of a file fit to lie beside the original.
    QByteArray (*asCopy)(const QByteArray& text, const QString& path) = nullptr;

    /// Whether its frames are parts of images. If not, they are names that the art need not have.
    bool showsArt = true;
    /// Whether a frame without a name can stand for all frames.
    bool allowsUnnamedFrame = false;
    /// Whether a file is one animated character. It then takes only the animations that have
    /// shapes, and the shapes of a single frame apply to all.
    bool holdsOneCharacter = false;
    /// Whether a file lies beside its image, with the suffix added to the image's name.
    bool isSidecar = false;

    QStringList suffixList() const { return QString(suffixes).split(' '); }
    bool canChangeFiles() const { return withShapes != nullptr; }
};

} // namespace hitscope
