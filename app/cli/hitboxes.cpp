#include "shape_listing.h"
#include "terminal.h"

#include <hitscope/analysis/fitting.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/scene/frames.h>
#include <hitscope/scene/hitbox_edits.h>

namespace hitscope::cli {
namespace {

/// Null when the sheet names none, or names one that cannot be read.
std::shared_ptr<const Art> loadSheetArt(const Invocation& invocation, const HitboxSheet& sheet,
                                        ArtLibrary& library) {
    const FileArt source{invocation.has("image") ? FilePath{invocation.text("image")} : sheet.image,
                         {},
                         invocation.grid() ? invocation.grid() : sheet.grid};
    try {
        return source.file.path.isEmpty()
                   ? nullptr
                   : library.art(source, terminalProgress("Reading " + source.file.path));
    } catch (const InputError& error) {
        if (invocation.has("image"))
            throw;
        printProblem({Severity::Warning, sheet.file.path, "image",
                      error.problem().text() + "; so no area is measured"});
        return nullptr;
    }
}

/// The art's frames that have the shapes of this entry.
std::vector<int> findEntryFrames(const HitboxSheet& sheet, int entry, const Art& art) {
    const QString& name = sheet.frames[entry].name;
    if (!name.isEmpty()) {
        const int frame = std::max(findFrame(art, name), 0);
        return sheet.findFrameEntry(&art, frame) == entry ? std::vector{frame} : std::vector<int>();
    }
    std::vector<int> frames;
    for (int frame = 0; frame < std::ssize(art.frames); ++frame)
        if (&sheet.shapesForFrame(&art, frame) == &sheet.frames[entry].shapes)
            frames.push_back(frame);
    return frames;
}

Exit runHitboxes(const Invocation& invocation) {
    const int threshold = parseShapeThreshold(invocation);
    ArtLibrary library;
    const HitboxSheet sheet = loadRequestedSheet(invocation, library);
    const auto art = loadSheetArt(invocation, sheet, library);
    if (art) {
        reportProblems(findStrayFrameWarnings(sheet, *art));
        QStringList withoutShapes;
        for (int frame = 0; frame < std::ssize(art->frames); ++frame)
            if (sheet.shapesForFrame(art.get(), frame).empty())
                withoutShapes << art->frames[frame].name;
        // Most tiles of a tileset have none.
        if (!sheet.isForeign)
            reportProblems(makeFramesWarning(sheet.file.path, withoutShapes, "it has no shapes"));
    }

    std::vector<ListedFrame> listed;
    const bool hasOnlySensors = sheet.hasOnlySensors();
    const Progress progress = terminalProgress("Measuring");
    for (int entry = 0; entry < std::ssize(sheet.frames); ++entry) {
        progress.report(entry / static_cast<double>(sheet.frames.size()));
        const HitboxFrame& own = sheet.frames[entry];
        const std::vector<int> frames =
            art ? findEntryFrames(sheet, entry, *art) : std::vector<int>();
        if (frames.empty())
            listed.push_back({own.name, own.shapes});
        for (const int frame : frames)
            listed.push_back(
                {own.name.isEmpty() ? art->frames[frame].name : own.name, own.shapes,
                 measureCoverage(computeSolidBitmap(*art->frames[frame].picture, threshold),
                                 collectShapesForArt(own.shapes, hasOnlySensors))});
    }
    invocation.deliver(formatShapeListing(listed, sheet, invocation.format() == "json"));
    return Exit::Done;
}

} // namespace

Command hitboxesCommand() {
    return {.name = "hitboxes",
            .arguments = "FILE",
            .summary = "List each frame's shapes in a .hitboxes or an engine's file, and how much "
                       "art they leave uncovered or lie off.",
            .options = {{"image", "PATH",
                         "measure against this art, and not the one that the file names"},
                        sliceKeysOption(),
                        shapeThresholdOption()},
            .formats = {"text", "json"},
            .takesGridOptions = true,
            .examples = {"hitboxes hero.hitboxes", "hitboxes player.tscn",
                         "hitboxes hero.hitboxes --image hero-v2.json --format json"},
            .run = runHitboxes};
}

} // namespace hitscope::cli
