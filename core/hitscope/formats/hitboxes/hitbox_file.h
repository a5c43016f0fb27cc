#pragma once

#include <hitscope/io/json.h>
#include <hitscope/io/json_field.h>
#include <hitscope/scene/hitbox.h>

/// The `.hitboxes` file, and the same shapes within a scene file. The readers throw InputError,
/// which names the frame and the shape.
namespace hitscope {

/// The newest. A sheet is written in the lowest that holds it.
constexpr int hitboxFormat = 2;

namespace limits {
constexpr int shapesOnFrame = 256;
constexpr int pointsOnFrame = 10'000;
} // namespace limits

/// Names the limit on shapes or points that a frame with these shapes exceeds, as in "the limit of
/// 256 shapes". Empty when it exceeds none.
QString describeExceededFrameLimit(const Hitboxes& shapes);

struct InvalidShape {
    QString frame;
    Problem problem;
};

/// `warnings` gets one for each key that is unknown or repeated. With `invalidShapes`, up to 100
/// invalid shapes are listed there and left out; otherwise the first one throws.
HitboxSheet parseHitboxes(const QByteArray& bytes, const QString& path, Problems& warnings,
                          std::vector<InvalidShape>* invalidShapes = nullptr);
/// Reads any file that holds shapes. `art` is used in place of a missing image that the file needs.
HitboxSheet readHitboxes(const QString& path, Problems& warnings, const QString& art = {},
                         bool sliceKeysLastOneFrame = false);
/// A list of shapes for every frame, or an object with "frames" as in the file.
HitboxSheet readInlineHitboxes(const JsonField& field, bool isFormat2, Problems& warnings);
/// Frames of a sliced sheet, and tiles, have numbers for names.
QString readNameOrNumber(const JsonField& field);
Grid readGrid(const JsonField& field);

bool needsHitboxFormat2(const HitboxSheet& sheet);
/// In format 2, a key of the user's own is renamed if that format gives it a meaning.
Json shapesJson(const Hitboxes& shapes, bool isFormat2);
Json inlineHitboxesJson(const HitboxSheet& sheet, bool isFormat2);
Json gridJson(const Grid& grid);
/// With a line for each shape, and the image's path relative to the sheet's file.
QByteArray hitboxesText(const HitboxSheet& sheet);
/// Of the files that this process has read, it replaces only a `.hitboxes` file. The result and a
/// failure are those of `writeFile`.
[[nodiscard]] Problems saveHitboxes(const HitboxSheet& sheet);
/// The same for shapes that the user has edited from `earlier`. A file that holds just those needs
/// no backup.
[[nodiscard]] Problems saveEditedHitboxes(const HitboxSheet& sheet, const HitboxSheet& earlier);

/// Whether the sheet names this art, or none.
bool isSheetFor(const HitboxSheet& sheet, const FileArt& art);
/// The paths beside the art where its shapes are looked for and saved, in order: hero.hitboxes,
/// then hero.png.hitboxes in case other art uses the first.
QStringList listSheetPaths(const FileArt& art);
/// A warning about the frames that the sheet names and the art lacks, if there are any.
Problems findStrayFrameWarnings(const HitboxSheet& sheet, const Art& art);

} // namespace hitscope
