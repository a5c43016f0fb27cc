#pragma once

#include <support/fixtures.h>
#include <support/scenes.h>

#include <QRegularExpression>
#include <hitscope/collision/collider.h>
#include <hitscope/collision/shape_rules.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/export/shape_export.h>
#include <hitscope/io/files.h>
#include <hitscope/maps/map_export.h>

namespace hitscope::test {

/// Single quotes stand for double ones.
inline QString writeGodotFile(const Sandbox& box, const QString& name, QString text) {
    return box.write(name, text.replace('\'', '"').toUtf8());
}

inline Scene importGodotLevel(const QString& path) {
    ArtLibrary library;
    return importLevel(library, path).scene;
}

/// The layers of all shapes that the rectangle overlaps. Areas count only if `withAreas`.
inline std::uint32_t findLayersIn(const PreparedScene& scene, Vec2 corner, Vec2 size,
                                  bool withAreas = false) {
    const HitShape probe(HitShapeKind::Rect, {0, 0, size.x, size.y});
    const PlacedShape placed{probe, {.shift = corner}};
    std::uint32_t bits = 0;
    for (int index = 0; index < scene.rasters().size(); ++index) {
        if (!scene.scene().sprites[index].collides)
            continue;
        for (const PlacedHitbox& part : Collider(scene.rasters()[index]).listPartsIn(placed.box()))
            if ((withAreas || !isArea(part.role, part.layers.value())) && meet(part.placed, placed))
                bits |= part.layers.value().layer;
    }
    return bits;
}

/// Writes the sheet into the scene or TileSet that it was read from, and returns the diff.
inline QString exportIntoGodotFile(const HitboxSheet& sheet, int version,
                                   QString* notes = nullptr) {
    ArtLibrary library;
    const QString& path = sheet.image.path;
    const ShapeExport request{
        sheet, findWriter(allShapeWriters(), "godot" + QString::number(version)), path, {}, path};
    const ExportedShapes exported = exportShapes(request, library);
    std::ignore = writeExport(request, exported);
    if (notes != nullptr)
        *notes = joinProblems(exported.notes);
    return formatDiff(exported.changes);
}

/// The same for a scene that was imported from a level.
inline QString exportIntoGodotLevel(const Scene& scene, QString* notes = nullptr) {
    ArtLibrary library;
    const ExportedMap exported =
        exportMap(PreparedScene(scene), *findWriter(allMapWriters(), "godot"),
                  scene.import->file.path, library);
    std::ignore = writeChanges(exported.changes);
    if (notes != nullptr)
        *notes = joinProblems(exported.notes);
    return formatDiff(exported.changes);
}

/// The lines that a diff removes and adds, joined by " | ".
inline QString listChangedLines(const QString& diff) {
    return diff.split('\n').filter(QRegularExpression("^([+-])(?!\\1\\1 )")).join(" | ");
}

} // namespace hitscope::test
