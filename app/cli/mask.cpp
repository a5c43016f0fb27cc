#include "invocation.h"
#include "terminal.h"

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/mask_export.h>
#include <hitscope/formats/sprite_frames.h>
#include <hitscope/scene/frames.h>

#include <QFileInfo>

namespace hitscope::cli {
namespace {

/// The result always has its threshold set.
Sprite loadRequestedSprite(const Invocation& invocation, ArtLibrary& library) {
    const QString& path = invocation.arguments()[0];
    if ((classifyFile(path) == FileKind::Scene) != (invocation.arguments().size() == 2))
        throw InputError(path, {},
                         "mask takes either art alone, or a scene and the id of a sprite");
    Sprite sprite{.id = path, .art = invocation.art(QFileInfo(path).absoluteFilePath())};
    Settings settings = invocation.applyOverrides({});
    if (invocation.arguments().size() == 2) {
        for (const QString option : {"cell", "layer"})
            if (invocation.has(option))
                Options::refuse(option, "this needs an image; a scene says what its sprites show");
        const PreparedScene scene = invocation.scene(path, library);
        sprite = scene.scene().sprites[scene.spriteIndex(invocation.arguments()[1])];
        settings = scene.settings();
    } else {
        sprite.setLoaded(library.load(sprite, terminalProgress("Reading " + path)));
    }
    if (!sprite.loaded.picture || sprite.loaded.failure)
        throw InputError(sprite.loaded.failure
                             ? *sprite.loaded.failure
                             : Problem{Severity::Error, path, {}, sprite.id + " has no art"});
    sprite.solid.threshold = sprite.solid.threshold.value_or(settings.effectiveThreshold());
    return sprite;
}

Exit runMask(const Invocation& invocation) {
    ArtLibrary library;
    Sprite sprite = loadRequestedSprite(invocation, library);
    if (invocation.has("frame") && !sprite.loaded.art)
        Options::refuse("frame", sprite.id + " has no frames");
    if (invocation.has("frame"))
        sprite = copyWithFrame(sprite, library,
                               frameIndex(*sprite.loaded.art, invocation.text("frame")));
    if (invocation.has("frame") || !sprite.loaded.hasFrames()) {
        invocation.deliver(encodePng(frameMask(sprite, *sprite.solid.threshold)));
        return Exit::Done;
    }
    const MaskSheet sheet =
        maskSheet(sprite, library, *sprite.solid.threshold, terminalProgress("Drawing"));
    if (const QString warning = sheet.warning(); !warning.isEmpty())
        printProblem({Severity::Warning, invocation.arguments()[0], {}, warning});
    if (sheet.pages.size() == 1) {
        invocation.deliver(encodePng(sheet.pages.front()));
        return Exit::Done;
    }
    if (!invocation.has("output") || invocation.text("output") == "-")
        Options::refuse("output", "the atlas has " + counted(std::ssize(sheet.pages), "page") +
                                      ", so the masks need files; name the first");
    const WrittenMask written = writeMaskSheet(sheet, invocation.text("output"));
    reportProblems(written.notes);
    printMessage("Wrote " + listed(written.paths) + '.');
    return Exit::Done;
}

} // namespace

Command maskCommand() {
    return {
        .name = "mask",
        .arguments = "ART|SCENE [ID]",
        .maxArguments = 2,
        .summary =
            "Write the solid pixels of every frame as a PNG with alpha, laid out as the art is.",
        .options = {layerOption(), {"frame", "NAME", "only this frame, at its untrimmed size"}},
        .extraOutput = "png",
        .takesGridOptions = true,
        .overridesSettings = true,
        .examples = {"mask hero.json --threshold 128 -o hero-mask.png",
                     "mask fight.hitscope hero -o hero-mask.png"},
        .run = runMask};
}

} // namespace hitscope::cli
