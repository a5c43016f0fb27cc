#include <hitscope/formats/export/shape_export.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/export/new_file.h>
#include <hitscope/formats/godot/text_resource.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/series.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/io/files.h>

namespace hitscope {

extern const Format godotFormat, tiledTilesetFormat, physicsEditorFormat, unityFormat,
    hitboxesFormat;

namespace {

struct EngineWriter {
    const Format* format;
    QByteArray (*withShapes)(const QByteArray& text, const QString& path, NewShapes& shapes);
};

const EngineWriter& writerOf(ShapeFormat to) {
    static const std::array<EngineWriter, 6> writers{
        {{&godotFormat, godot::withShapes},
         {&godotFormat, godot::withShapes},
         {&tiledTilesetFormat, tiled::withShapes},
         {&physicsEditorFormat, physics_editor::withShapes},
         {&unityFormat, unity::withShapes},
         {&hitboxesFormat, nullptr}}};
    return writers[static_cast<int>(to)];
}

/// Why the text is not one that this export can go into; empty when it is.
QString misfitOf(const QByteArray& text, const QString& path, ShapeFormat to) {
    const Format& format = *writerOf(to).format;
    if (&formatOf(text, path) != &format)
        return QString("this is not %1").arg(format.title);
    const int version = &format == &godotFormat ? godot::parseTextResource(text, path)->godot : 0;
    return version != 0 && version != (to == ShapeFormat::Godot3 ? 3 : 4)
               ? QString("it is a scene of Godot %1; export to godot%1").arg(version)
               : QString();
}

/// Null, with a note, when it cannot be read.
std::shared_ptr<const Art> artToExport(const ShapeExport& request, ArtLibrary& library,
                                       const Progress& progress, Problems& notes) {
    const HitboxSheet& sheet = request.sheet;
    try {
        // The frame tells whether the shapes are those of slices.
        const QString frame = request.frame.isEmpty() && !sheet.frames.empty()
                                  ? sheet.frames.front().name
                                  : request.frame;
        return sheet.image.path.isEmpty() ? nullptr
                                          : library.art({sheet.image, frame, sheet.grid}, progress);
    } catch (const InputError& error) {
        notes.push_back({Severity::Warning, sheet.file.path, "image",
                         error.problem().text() + "; so the export has no art"});
        return nullptr;
    }
}

/// Each under the name that the art has for it.
std::vector<HitboxFrame> framesToExport(const ShapeExport& request, const Art* art) {
    const HitboxSheet& sheet = request.sheet;
    const auto forAll = std::ranges::find(sheet.frames, QString(), &HitboxFrame::name);
    std::vector<HitboxFrame> frames;
    if (art != nullptr && !request.frame.isEmpty()) {
        const int frame = frameIndex(*art, request.frame);
        frames = {{art->frames[frame].name, sheet.shapesOf(art, frame)}};
    } else if (art != nullptr) {
        for (int frame = 0; frame < std::ssize(art->frames); ++frame)
            if (forAll != sheet.frames.end() || sheet.entryOf(art, frame) >= 0)
                frames.push_back({art->frames[frame].name, sheet.shapesOf(art, frame)});
        // A body of PhysicsEditor's may have no image.
        if (request.to == ShapeFormat::Phaser || request.to == ShapeFormat::Convex)
            std::ranges::copy_if(sheet.frames, std::back_inserter(frames),
                                 [&](const HitboxFrame& entry) {
                                     return findFrame(*art, entry.name) < 0 &&
                                            (sheet.frames.size() > 1 || art->frames.size() > 1);
                                 });
    } else if (request.frame.isEmpty()) {
        frames = sheet.frames;
        for (HitboxFrame& frame : frames)
            if (frame.name.isEmpty() && request.to != ShapeFormat::Convex)
                frame.name = artName(sheet.file.path.isEmpty() ? request.path : sheet.file.path);
    } else {
        auto named = std::ranges::find(sheet.frames, request.frame, &HitboxFrame::name);
        if (named = named != sheet.frames.end() ? named : forAll; named == sheet.frames.end())
            throw InputError(sheet.file.path, {},
                             "it has no frame called " + inQuotes(request.frame));
        frames = {{request.frame, named->shapes}};
    }
    if (frames.empty() ||
        (request.original.isEmpty() && std::ranges::all_of(frames, [](const HitboxFrame& frame) {
             return frame.shapes.empty();
         })))
        throw InputError(sheet.file.path, {},
                         request.frame.isEmpty()
                             ? "it has no shapes for its art, so there is nothing to export"
                             : "the frame " + inQuotes(request.frame) + " has no shapes");
    return frames;
}

QByteArray convexText(const ShapeExport& request, NewShapes& shapes) {
    for (HitboxFrame& frame : shapes.frames) {
        Hitboxes parts;
        for (const Hitbox& hitbox : frame.shapes) {
            const bool isRect = hitbox.shape.kind() == HitShapeKind::Rect;
            const std::vector<HitShape> own =
                isRect ? std::vector{hitbox.shape} : physicsParts(hitbox.shape);
            for (const HitShape& part : own)
                parts.emplace_back(hitbox).shape = part;
            if (hitbox.shape.kind() == HitShapeKind::Ellipse)
                shapes.note("Box2D has no ellipses, so they become polygons, within 0.05 px");
            if (own.empty())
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

QByteArray newText(const ShapeExport& request, const Art* art, NewShapes& shapes,
                   ExportedShapes& exported) {
    if (request.to == ShapeFormat::Phaser)
        return physics_editor::newBodies();
    const NewFile file = newFileFor(request, art, shapes, exported);
    if (writerOf(request.to).format == &godotFormat && request.sheet.image.path.endsWith(".tscn"))
        shapes.note("a new scene keeps only the frames and shapes of " +
                    QFileInfo(request.sheet.image.path).fileName() +
                    ": the sprite has a scale of 1, and the root is a StaticBody2D");
    if (exported.image.isNull())
        shapes.imageFile = file.frames.front().imageFile;
    else
        shapes.note("the engine cannot load this art as it is, so its frames are in " +
                    QFileInfo(exported.imagePath).fileName());
    return request.to == ShapeFormat::Tiled ? tiled::newTileset(file, shapes)
           : request.to == ShapeFormat::Unity
               ? unity::newMeta(file, shapes)
               : godot::newScene(file, request.to == ShapeFormat::Godot3 ? 3 : 4, shapes);
}

bool holdsOtherArt(const QByteArray& hitboxes, const ShapeExport& request) {
    try {
        Problems unheard;
        return request.to != ShapeFormat::Convex ||
               !isSheetFor(parseHitboxes(hitboxes, request.path, unheard),
                           {request.sheet.image, {}, request.sheet.grid});
    } catch (const InputError&) {
        return true;
    }
}

bool isOriginal(const ShapeExport& request) {
    return !request.original.isEmpty() && QFileInfo::exists(request.path) &&
           QFileInfo(request.original) == QFileInfo(request.path);
}

} // namespace

QString originalOf(const HitboxSheet& sheet, ShapeFormat to, ArtLibrary& library) {
    if (to == ShapeFormat::Convex)
        return {};
    QStringList candidates{sheet.file.path, sheet.image.path, sheet.image.path + ".meta"};
    try {
        if (to == ShapeFormat::Unity && !sheet.image.path.isEmpty())
            candidates << library.art({sheet.image})->frames.front().imageFile + ".meta";
    } catch (const InputError&) {
        // The export itself tells of art that cannot be read.
        candidates.removeAll(sheet.image.path + ".meta");
    }
    for (const QString& path : candidates)
        if (QFileInfo(path).isFile() && misfitOf(peekAtFile(path), path, to).isEmpty())
            return path;
    return {};
}

ExportedShapes exportShapes(const ShapeExport& request, ArtLibrary& library,
                            const Progress& progress) {
    ExportedShapes exported;
    const auto art = artToExport(request, library, progress, exported.notes);
    NewShapes shapes{.frames = framesToExport(request, art.get()),
                     .isOneFrame = !request.frame.isEmpty()};
    shapes.areTileIds = request.to == ShapeFormat::Tiled &&
                        &formatOf(peekAtFile(request.sheet.image.path), {}) == &tiledTilesetFormat;
    if (art && request.to != ShapeFormat::Phaser && request.to != ShapeFormat::Convex)
        std::ranges::copy(strayFrameWarnings(request.sheet, *art),
                          std::back_inserter(exported.notes));
    try {
        if (request.to == ShapeFormat::Convex) {
            exported.text = convexText(request, shapes);
        } else if (request.original.isEmpty()) {
            const QByteArray blank = newText(request, art.get(), shapes, exported);
            exported.text = writerOf(request.to).withShapes(blank, request.path, shapes);
        } else {
            const QByteArray own = readFile(request.original);
            if (const QString misfit = misfitOf(own, request.original, request.to);
                !misfit.isEmpty())
                throw InputError(request.original, {}, misfit);
            shapes.imageFile = art ? art->frames.front().imageFile : QString();
            exported.text = writerOf(request.to).withShapes(own, request.original, shapes);
            if (request.to != ShapeFormat::Phaser &&
                folderOf(request.original) != folderOf(request.path))
                shapes.note("as a copy of " + QFileInfo(request.original).fileName() +
                            ", it finds its images only in that file's place");
        }
    } catch (const std::invalid_argument& error) {
        throw InputError(request.sheet.file.path, {},
                         QString("a shape cannot be exported: ") + error.what());
    }
    for (const QString& note : shapes.notes)
        exported.notes.push_back({Severity::Warning, request.path, {}, note});
    return exported;
}

bool wouldReplaceOwnFile(const ShapeExport& request, const ExportedShapes& exported) {
    const QByteArray existing = peekAtFile(request.path);
    const Format& format = formatOf(existing, {});
    if (isOriginal(request))
        return true;
    if (&format == &hitboxesFormat)
        return existing != peekAtFile(request.sheet.file.path) && holdsOtherArt(existing, request);
    if (&format != &godotFormat && &format != &tiledTilesetFormat && &format != &unityFormat &&
        &format != &physicsEditorFormat)
        return false;
    const EngineWriter& writer = writerOf(request.to);
    try {
        NewShapes none{.clears = true};
        return existing != exported.text &&
               (&format != writer.format ||
                writer.withShapes(existing, request.path, none) !=
                    writer.withShapes(exported.text, request.path, none));
    } catch (const InputError&) {
        return true;
    }
}

Problems writeExport(const ShapeExport& request, const ExportedShapes& exported) {
    if (!isOriginal(request) && wouldReplaceOwnFile(request, exported))
        throw InputError(
            request.path, {},
            "it was not written, because it holds more than these shapes; choose another name");
    Problems notes;
    if (!exported.image.isNull()) {
        if (QFileInfo::exists(exported.imagePath) &&
            !isSheetOfExport(exported.imagePath, request.path))
            throw InputError(
                exported.imagePath, {},
                "the export's frames would replace this image; choose another name for the export");
        notes = writeFile(exported.imagePath, encodePng(exported.image), {.mayReplaceInput = true});
    }
    if (!isOriginal(request)) {
        append(notes, writeFile(request.path, exported.text));
    } else if (peekAtFile(request.path) != exported.text) {
        append(notes, writeFile(request.path, exported.text, {.mayReplaceInput = true}));
    }
    return notes;
}

} // namespace hitscope
