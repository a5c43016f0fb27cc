#pragma once

#include <support/sandbox.h>
#include <support/scenes.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/export/shape_export.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/geometry/rings.h>

namespace hitscope::test {

inline const ShapeWriter* shapeWriter(const QString& word) {
    return findWriter(allShapeWriters(), word);
}

/// Writes it, and gives its notes.
inline Problems exportTo(const ShapeExport& request) {
    ArtLibrary library;
    const ExportedShapes exported = exportShapes(request, library);
    std::ignore = writeExport(request, exported);
    return exported.notes;
}

inline HitboxSheet sheetIn(const QString& path) {
    Problems warnings;
    return readHitboxes(path, warnings);
}

/// For an atlas of three trimmed frames with a pivot, which it writes: any shapes, under names that
/// need quoting.
inline HitboxSheet randomSheet(Dice& dice, const Sandbox& box) {
    box.write("page.png", randomArt(dice, 60, 20));
    QByteArrayList frames;
    HitboxSheet sheet;
    for (int index = 0; index < 3; ++index) {
        frames << QString("'run_%1': {'frame': {'x': %2, 'y': 0, 'w': 20, 'h': 20}, "
                          "'spriteSourceSize': {'x': %1, 'y': 3},"
                          "'sourceSize': {'w': 25, 'h': 31}, 'pivot': {'x': 0.4, 'y': 1}}")
                      .arg(index)
                      .arg(20 * index)
                      .toUtf8();
        Hitboxes& shapes =
            sheet.frames.emplace_back(HitboxFrame{"run_" + QString::number(index)}).shapes;
        for (int count = dice.between(1, 3); count > 0; --count)
            shapes.push_back(
                {randomShape(dice, 30),
                 dice.pick<QString>({"", "attack", "a \"b\" <c> & d\\", "007", "x.y/z\nü"}),
                 count == 1 ? HitboxRole::Body
                            : dice.pick({HitboxRole::Body, HitboxRole::Hit, HitboxRole::Hurt})});
    }
    sheet.image = {box.write("hero.json", QByteArray("{'frames': {" + frames.join(',') +
                                                     "}, 'meta': {'image': 'page.png'}}")
                                              .replace('\'', '"'))};
    return sheet;
}

/// From the nearest of the shapes that `counts`; negative inside.
inline double distanceFrom(const Hitboxes& shapes, Vec2 point,
                           const std::function<bool(const Hitbox&)>& counts) {
    double nearest = 1e9;
    for (const Hitbox& hitbox : shapes)
        if (counts(hitbox))
            nearest = std::min(nearest, signedDistance(hitbox.shape.ring(0.01), point));
    return nearest;
}

inline Vec2 randomSpot(Dice& dice) {
    return {dice.between(-4000, 6000) / 100.0 + 0.003, dice.between(-4000, 6000) / 100.0 + 0.007};
}

} // namespace hitscope::test
