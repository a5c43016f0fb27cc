#include <hitscope/formats/export/shape_export.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/export/new_file.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/series.h>
#include <hitscope/io/files.h>
#include <hitscope/io/output_record.h>

namespace hitscope {

namespace {

/// Why the text is not one that this export can go into; empty when it is.
QString describeMismatch(const QByteArray& text, const QString& path, const ShapeWriter& writer) {
    const Format& format = formatWrittenBy(writer);
    if (&detectFormat(text, path) != &format)
        return QString("this is not %1").arg(format.title);
    return writer.findMismatch != nullptr ? writer.findMismatch(text, path) : QString();
}

/// Null, with a note, when it cannot be read.
std::shared_ptr<const Art> loadArtToExport(const ShapeExport& request, ArtLibrary& library,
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
std::vector<HitboxFrame> collectFramesToExport(const ShapeExport& request, const Art* art) {
    const HitboxSheet& sheet = request.sheet;
    const auto forAll = std::ranges::find(sheet.frames, QString(), &HitboxFrame::name);
    std::vector<HitboxFrame> frames;
    if (art != nullptr && !request.frame.isEmpty()) {
        const int frame = frameIndex(*art, request.frame);
        frames = {{art->frames[frame].name, sheet.shapesForFrame(art, frame)}};
    } else if (art != nullptr) {
        for (int frame = 0; frame < std::ssize(art->frames); ++frame)
            if (forAll != sheet.frames.end() || sheet.findFrameEntry(art, frame) >= 0)
                frames.push_back({art->frames[frame].name, sheet.shapesForFrame(art, frame)});
        if (!request.to->showsArt)
            std::ranges::copy_if(sheet.frames, std::back_inserter(frames),
                                 [&](const HitboxFrame& entry) {
                                     return findFrame(*art, entry.name) < 0 &&
                                            (sheet.frames.size() > 1 || art->frames.size() > 1);
                                 });
    } else if (request.frame.isEmpty()) {
        frames = sheet.frames;
        for (HitboxFrame& frame : frames)
            if (frame.name.isEmpty() && !request.to->allowsUnnamedFrame)
                frame.name = artName(sheet.file.path.isEmpty() ? request.path : sheet.file.path);
    } else {
        auto named = std::ranges::find(sheet.frames, request.frame, &HitboxFrame::name);
        if (named == sheet.frames.end())
            named = forAll;
        if (named == sheet.frames.end())
            throw InputError(sheet.file.path, {},
                             "it has no frame called " + inQuotes(request.frame));
        frames = {{request.frame, named->shapes}};
    }
    // Only a Godot scene can hold a shape that is off.
    if (!request.to->holdsOneCharacter)
        for (HitboxFrame& frame : frames)
            std::erase_if(frame.shapes, [](const Hitbox& hitbox) { return hitbox.isOff; });
    const bool hasNoShapes =
        std::ranges::all_of(frames, [](const HitboxFrame& frame) { return frame.shapes.empty(); });
    if (frames.empty() || (request.original.isEmpty() && hasNoShapes))
        throw InputError(sheet.file.path, {},
                         request.frame.isEmpty()
                             ? "it has no shapes for its art, so there is nothing to export"
                             : "the frame " + inQuotes(request.frame) + " has no shapes");
    return frames;
}

/// Where the user's own file may be, the likeliest first.
QStringList listPossibleOriginals(const HitboxSheet& sheet, const ShapeWriter& writer,
                                  ArtLibrary& library) {
    QStringList paths{sheet.file.path, sheet.image.path};
    if (!writer.isSidecar)
        return paths;
    const QString ending = '.' + writer.suffixList().front();
    paths << sheet.image.path + ending;
    try {
        if (!sheet.image.path.isEmpty())
            paths << library.art({sheet.image})->frames.front().imageFile + ending;
    } catch (const InputError&) {
        // The export itself tells of art that cannot be read.
        paths.removeAll(sheet.image.path + ending);
    }
    return paths;
}

QByteArray makeNewFile(const ShapeExport& request, const Art* art, NewShapes& shapes,
                       ExportedShapes& exported) {
    const ShapeWriter& writer = *request.to;
    const QByteArray text = writer.newFile(request, art, shapes, exported);
    return writer.canChangeFiles() ? writer.withShapes(text, request.path, shapes) : text;
}

bool isOriginal(const ShapeExport& request) {
    return !request.original.isEmpty() && QFileInfo::exists(request.path) &&
           QFileInfo(request.original) == QFileInfo(request.path);
}

QByteArray copyOriginal(const ShapeExport& request, const Art* art, NewShapes& shapes,
                        ExportedShapes& exported) {
    const ShapeWriter& writer = *request.to;
    const QByteArray original = readFile(request.original);
    const QString mismatch = describeMismatch(original, request.original, writer);
    if (!mismatch.isEmpty())
        throw InputError(request.original, {}, mismatch);
    shapes.imageFile = art != nullptr ? art->frames.front().imageFile : QString();
    QByteArray copy = writer.withShapes(original, request.original, shapes);
    if (!isOriginal(request)) {
        refuseCopyOfSeveralFiles(shapes.otherFiles);
        if (writer.asCopy != nullptr)
            copy = writer.asCopy(copy, request.original);
    }
    exported.changes = {{request.original, original, copy}};
    std::ranges::copy(shapes.otherFiles, std::back_inserter(exported.changes));
    if (writer.showsArt &&
        findReferenceFolder(request.original) != findReferenceFolder(request.path))
        shapes.note("as a copy of " + QFileInfo(request.original).fileName() +
                    ", it finds its images only in that file's place");
    return copy;
}

} // namespace

QString findOriginal(const HitboxSheet& sheet, const ShapeWriter& writer, ArtLibrary& library) {
    if (!writer.canChangeFiles())
        return {};
    for (const QString& path : listPossibleOriginals(sheet, writer, library))
        if (QFileInfo(path).isFile() && describeMismatch(peekAtFile(path), path, writer).isEmpty())
            return path;
    return {};
}

ExportedShapes exportShapes(const ShapeExport& request, ArtLibrary& library,
                            const Progress& progress) {
    ExportedShapes exported;
    const auto art = loadArtToExport(request, library, progress, exported.notes);
    NewShapes shapes{.frames = collectFramesToExport(request, art.get()),
                     .isOneFrame = !request.frame.isEmpty()};
    shapes.isFromFormat1 = !request.sheet.isForeign && !request.sheet.copySource &&
                           !request.sheet.usesFormat2 && !needsHitboxFormat2(request.sheet);
    const ShapeWriter& writer = *request.to;
    const Format& format = formatWrittenBy(writer);
    shapes.areTileIds = format.holds == ArtContent::Tiles &&
                        &detectFormat(peekAtFile(request.sheet.image.path), {}) == &format;
    if (art && writer.showsArt)
        std::ranges::copy(findStrayFrameWarnings(request.sheet, *art),
                          std::back_inserter(exported.notes));
    try {
        if (request.original.isEmpty() || !writer.canChangeFiles())
            exported.text = makeNewFile(request, art.get(), shapes, exported);
        else
            exported.text = copyOriginal(request, art.get(), shapes, exported);
    } catch (const std::invalid_argument& error) {
        throw InputError(request.sheet.file.path, {},
                         QString("a shape cannot be exported: ") + error.what());
    }
    for (const QString& note : shapes.notes)
        exported.notes.push_back({Severity::Warning, request.path, {}, note});
    return exported;
}

bool wouldReplaceOwnFile(const ShapeExport& request, const ExportedShapes& exported) {
    if (isOriginal(request))
        return true;
    const QByteArray existing = peekAtFile(request.path);
    const Format& format = detectFormat(existing, {});
    if (format.shapeWriters.size() == 0)
        return false;
    for (const ShapeWriter* writer : format.shapeWriters)
        if (writer->wouldLoseWork != nullptr)
            return writer->wouldLoseWork(existing, request);
    const bool isEarlierCopy = !request.original.isEmpty() && request.to->asCopy != nullptr &&
                               recordedOutput(request.path, existing) == Output::Generated;
    if (existing == exported.text || isEarlierCopy)
        return false;
    const ShapeWriter& writer = *request.to;
    if (&format != &formatWrittenBy(writer))
        return true;
    try {
        NewShapes inExisting{.clears = true};
        NewShapes inExport{.clears = true};
        if (writer.withShapes(existing, request.path, inExisting) !=
            writer.withShapes(exported.text, request.path, inExport))
            return true;
        // Someone has made a shape one-way or a sensor in the engine's editor.
        return inExisting.replacedSensorsAndOneWays > inExport.replacedSensorsAndOneWays &&
               recordedOutput(request.path, existing) != Output::Generated;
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
    } else {
        append(notes, writeChanges(exported.changes));
    }
    return notes;
}

} // namespace hitscope
