#include <hitscope/formats/hitboxes/convex_writer.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/export/engine_writers.h>
#include <hitscope/formats/export/shape_export.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/io/files.h>

namespace hitscope {
namespace {

QByteArray writeConvexFile(const ShapeExport& request, const Art*, NewShapes& shapes,
                           ExportedShapes&) {
    for (HitboxFrame& frame : shapes.frames) {
        Hitboxes parts;
        for (const Hitbox& hitbox : frame.shapes) {
            const bool isRect = hitbox.shape.kind() == HitShapeKind::Rect;
            const std::vector<HitShape> convexParts =
                isRect ? std::vector{hitbox.shape} : splitIntoPhysicsShapes(hitbox.shape);
            for (const HitShape& part : convexParts)
                parts.emplace_back(hitbox).shape = part;
            if (hitbox.shape.kind() == HitShapeKind::Ellipse)
                shapes.note("Box2D has no ellipses, so they become polygons, within 0.05 px");
            if (convexParts.empty())
                shapes.note("a shape of the frame " + inQuotes(frame.name) +
                            " is too small for Box2D, and is left out");
        }
        if (std::ssize(parts) > limits::shapesOnFrame)
            throw InputError(request.sheet.file.path, "frame " + inQuotes(frame.name),
                             "it makes " + counted(std::ssize(parts), "convex part") +
                                 ", and the limit is " + grouped(limits::shapesOnFrame) +
                                 "; fit it with fewer vertices");
        frame.shapes = std::move(parts);
    }
    const HitboxSheet& sheet = request.sheet;
    return hitboxesText({{request.path}, sheet.image, sheet.grid, shapes.frames, sheet.unknown});
}

/// Overwriting loses nothing if the file is a copy of the exported sheet, or if it is for the same
/// art and is replaced by convex parts.
bool wouldLoseHitboxes(const QByteArray& existing, const ShapeExport& request) {
    const HitboxSheet& sheet = request.sheet;
    if (existing == peekAtFile(sheet.file.path))
        return false;
    if (request.to != &convexWriter)
        return true;
    try {
        Problems ignored;
        const HitboxSheet old = parseHitboxes(existing, request.path, ignored);
        return !isSheetFor(old, {sheet.image, {}, sheet.grid});
    } catch (const InputError&) {
        return true;
    }
}

} // namespace

const ShapeWriter convexWriter{
    .word = "convex",
    .order = 60,
    .suffixes = "hitboxes",
    .engineName = "Box2D, LÖVE or pymunk",
    .fileType = "Hitboxes",
    .description = "A .hitboxes file of circles and convex parts with at most 8 corners.",
    .nameEnding = "-parts",
    .newFile = writeConvexFile,
    .newFilesOnlyMessage = "convex parts always make a new file",
    .wouldLoseWork = wouldLoseHitboxes,
    .showsArt = false,
    .allowsUnnamedFrame = true};

} // namespace hitscope
