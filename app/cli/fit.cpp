#include "shape_listing.h"
#include "terminal.h"

#include <hitscope/analysis/fitting.h>
#include <hitscope/base/error_context.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/hitboxes/own_shapes.h>
#include <hitscope/scene/engine_shapes.h>
#include <hitscope/scene/frames.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/scene/words.h>

#include <QFileInfo>

namespace hitscope::cli {
namespace {

FitOptions parseFitOptions(const Invocation& invocation) {
    FitOptions options;
    if (invocation.has("shape"))
        options.kind = static_cast<FitKind>(
            Options::choice("shape", invocation.text("shape"), fitKindWords()));
    options.vertices =
        invocation.integer("vertices", 3, limits::fittedVertices).value_or(options.vertices);
    options.parts = invocation.integer("parts", 1, limits::fittedParts).value_or(options.parts);
    options.margin = invocation.number("inside").value_or(0);
    if (options.margin < 0 || options.margin > limits::fitMargin)
        Options::refuse("inside", "the margin must be within the limit of 0 to " +
                                      grouped(limits::fitMargin));
    if (invocation.has("cover") && invocation.has("inside"))
        Options::refuse("cover", "shapes cannot both cover the art and stay inside it");
    if (invocation.has("cover"))
        options.mode = FitMode::Cover;
    else if (invocation.has("inside"))
        options.mode = FitMode::Inside;
    else
        options.mode = FitMode::Best;
    return options;
}

std::map<int, PicturePtr> selectFrames(const Invocation& invocation, const Art& art) {
    std::map<int, PicturePtr> pictures;
    const auto add = [&](int frame) { pictures[frame] = art.frames[frame].picture; };
    for (const QString& name : invocation.texts("frame"))
        add(frameIndex(art, name));
    QStringList known;
    std::ranges::transform(art.animations, std::back_inserter(known), &Animation::name);
    for (const QString& name : invocation.texts("animation")) {
        if (!known.contains(name))
            throw InputError(art.files.value(0), {},
                             "it has no animation called " + inQuotes(name) +
                                 didYouMean(name, known));
        std::ranges::for_each(collectFramesInAnimation(art, name), add);
    }
    const bool wantsAll = pictures.empty();
    for (int frame = 0; wantsAll && frame < std::ssize(art.frames); ++frame)
        add(frame);
    return pictures;
}

QString describeGridOptions(const std::optional<Grid>& grid) {
    if (!grid)
        return "without --cell";
    QString text = QString("with --cell %1,%2").arg(grid->cellWidth).arg(grid->cellHeight);
    if (grid->margin != 0)
        text += QString(" --margin %1").arg(grid->margin);
    if (grid->spacing != 0)
        text += QString(" --spacing %1").arg(grid->spacing);
    return text;
}

/// What the file already holds for this art, or else the art's own, so that shapes of other frames
/// and roles are kept.
HitboxSheet loadSheetToUpdate(const Invocation& invocation, const FileArt& art, const Art& frames) {
    const QFileInfo output(invocation.text("output"));
    if (invocation.has("fresh") || output.size() == 0) {
        HitboxSheet sheet{.file = {output.absoluteFilePath()}, .image = art.file, .grid = art.grid};
        if (frames.shapes && !invocation.has("fresh"))
            sheet.frames = frames.shapes->frames;
        if (hasCollisionShapes(frames))
            recordCopySource(sheet, *frames.shapes);
        return sheet;
    }
    const QString advice = "; so that nothing in it is lost, it was left as it is. Choose another "
                           "name, or give --fresh";
    HitboxSheet sheet;
    try {
        Problems warnings;
        sheet = readHitboxes(output.absoluteFilePath(), warnings);
        reportProblems(warnings);
    } catch (const InputError& error) {
        throw InputError(error.problem().file, error.problem().place,
                         error.problem().cause + advice);
    }
    if (!isSheetFor(sheet, art)) {
        FileArt withSheetGrid = art;
        withSheetGrid.grid = sheet.grid;
        const QString cause =
            isSheetFor(sheet, withSheetGrid)
                ? "its frames were cut " + describeGridOptions(sheet.grid)
                : "it holds the shapes of other art, " + QFileInfo(sheet.image.path).fileName();
        throw InputError(sheet.file.path, {}, cause + advice);
    }
    if (hasCollisionShapes(frames))
        refreshCopySource(sheet, *frames.shapes, &frames);
    return sheet;
}

Exit runFit(const Invocation& invocation) {
    const QString& path = invocation.arguments()[0];
    const FitOptions options = parseFitOptions(invocation);
    const int threshold = parseShapeThreshold(invocation);
    const auto role = static_cast<HitboxRole>(
        invocation.has("role") ? Options::choice("role", invocation.text("role"), roleWords()) : 0);
    const FileArt source = invocation.art(QFileInfo(path).absoluteFilePath());
    const auto art = ArtLibrary().art(source, terminalProgress("Reading " + path));
    reportProblems(art->warnings);
    if (!art->hasAlpha && std::ranges::none_of(art->frames, &Frame::isTrimmed))
        printProblem(
            {Severity::Warning, path, {}, "it has no transparency, so every pixel is solid"});
    const bool saves = invocation.text("output").endsWith(".hitboxes", Qt::CaseInsensitive);
    HitboxSheet sheet = saves ? loadSheetToUpdate(invocation, source, *art) : HitboxSheet();

    const std::map<int, PicturePtr> pictures = selectFrames(invocation, *art);
    const auto fitted = withFileInErrors(path, [&] {
        return fitFrames(pictures, art.get(), threshold, options,
                         terminalProgress("Fitting " + path));
    });
    const HitboxRole fittedRole = chooseFittedRole(sheet, role);
    reportProblems(applyFittedShapes(sheet, art.get(), role, fitted));
    std::vector<ListedFrame> listed;
    QStringList tooThin;
    for (const auto& [frame, picture] : pictures) {
        Hitboxes own = sheet.shapesForFrame(art.get(), frame);
        std::erase_if(own, [fittedRole](const Hitbox& hitbox) {
            return hitbox.role != fittedRole || !hitbox.shape.isRegion();
        });
        std::vector<HitShape> shapes;
        std::ranges::transform(own, std::back_inserter(shapes), &Hitbox::shape);
        listed.push_back({art->frames[frame].name, own,
                          measureCoverage(computeSolidBitmap(*picture, threshold), shapes)});
        if (!fitted.contains(frame))
            tooThin << listed.back().name;
    }
    reportProblems(makeFramesWarning(
        path, tooThin, "nothing of it lies inside the margin, so it gets no new shape"));
    const QByteArray listing = formatShapeListing(listed, sheet, invocation.format() == "json");
    if (saves) {
        reportProblems(saveHitboxes(sheet));
        printResult(listing);
    } else {
        invocation.deliver(listing);
    }
    return Exit::Done;
}

} // namespace

Command fitCommand() {
    return {
        .name = "fit",
        .arguments = "ART",
        .summary =
            "Fit hitboxes to the frames of an image, sheet or atlas; -o FILE.hitboxes saves them.",
        .options = {layerOption(),
                    sliceKeysOption(),
                    {"shape", "KIND", listed(fitKindWords(), "or") + " (default polygon)"},
                    {"vertices", "N",
                     "at most this many for the whole frame, 3 to 128 (default 12)"},
                    {"parts", "N", "at most this many shapes on a frame, 1 to 16 (default 1)"},
                    {"frame", "NAME", "only this frame; may be repeated"},
                    {"animation", "NAME", "only the frames of this animation; may be repeated"},
                    {"cover", {}, "leave no solid pixel uncovered"},
                    {"inside", "PIXELS", "stay inside the art by this margin"},
                    {"role", "ROLE",
                     listed(roleWords(), "or") +
                         "; the output keeps its shapes of other roles and frames (default body)"},
                    {"fresh", {}, "replace all that the output holds"},
                    shapeThresholdOption()},
        .formats = {"text", "json"},
        .extraOutput = "hitboxes",
        .takesGridOptions = true,
        .examples = {"fit hero.json --shape polygon --vertices 12 -o hero.hitboxes",
                     "fit hero.json --shape capsule --inside 2 --role hurt --animation walk -o "
                     "hero.hitboxes",
                     "fit ship.png --shape convex --vertices 16 --parts 3 --format json"},
        .run = runFit};
}

} // namespace hitscope::cli
