#pragma once

#include <hitscope/io/json.h>
#include <hitscope/io/json_field.h>
#include <hitscope/scene/hitbox.h>

/// The `.hitboxes` file, and the same shapes within a scene file. The readers throw InputError,
/// which names the frame and the shape.
namespace hitscope {

constexpr int hitboxFormat = 1;

namespace limits {
constexpr int shapesOnFrame = 256;
constexpr int pointsOnFrame = 10'000;
} // namespace limits

/// "the limit of 256 shapes", when a frame with these is past it or that on points; otherwise
/// empty.
QString frameLimitPassed(const Hitboxes& shapes);

/// `warnings` gets one for each key that is unknown or repeated. When it throws because a shape is
/// invalid, in a file that is well formed, it also sets `hasInvalidShape`.
HitboxSheet parseHitboxes(const QByteArray& bytes, const QString& path, Problems& warnings,
                          bool* hasInvalidShape = nullptr);
/// Of any file that holds shapes. `art` stands in for an image that such a file needs and lacks.
HitboxSheet readHitboxes(const QString& path, Problems& warnings, const QString& art = {});
/// A list of shapes for every frame, or an object with "frames" as in the file.
HitboxSheet inlineHitboxesOf(const JsonField& field, Problems& warnings);
/// Frames of a sliced sheet, and tiles, have numbers for names.
QString nameOrNumberOf(const JsonField& field);
Grid gridOf(const JsonField& field);

Json shapesJson(const Hitboxes& shapes);
Json inlineHitboxesJson(const HitboxSheet& sheet);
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
/// The names beside the art under which its shapes are looked for and saved, in that order:
/// hero.hitboxes, and hero.png.hitboxes for when other art has taken that.
QStringList sheetPathsFor(const FileArt& art);
/// One for the frames that the sheet names and the art lacks, if there are any.
Problems strayFrameWarnings(const HitboxSheet& sheet, const Art& art);

} // namespace hitscope
