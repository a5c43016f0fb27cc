#include "invocation.h"
#include "terminal.h"

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/godot/project_listing.h>
#include <hitscope/paint/flatten.h>

namespace hitscope::cli {
namespace {

struct RenderInput {
    Scene scene{};
    /// When unset, the bounds of the visible sprites are used.
    std::optional<Box> bounds{};
};

RenderInput loadRenderInput(const Invocation& invocation, const QString& path) {
    const FileKind kind = isGodotLevel(path) ? FileKind::Level : classifyFile(path);
    const bool isArt = kind != FileKind::Scene && kind != FileKind::Level;
    for (const QString option : {"frame", "cell", "layer"})
        if (invocation.has(option) && !isArt)
            Options::refuse(option, "this needs an image, a sheet or an atlas");
    if (invocation.has("level") && kind != FileKind::Level)
        Options::refuse("level", "this needs a level file");

    const Progress progress = terminalProgress("Reading " + path);
    if (kind == FileKind::Scene)
        return {invocation.scene(path).scene()};
    if (kind == FileKind::Level) {
        const Level level = readLevel(path, invocation.text("level"), progress);
        reportProblems(level.warnings);
        return {collectLevelArt(level), level.bounds};
    }
    ArtLibrary library;
    Sprite sprite{
        .id = path, .art = invocation.art(path, invocation.text("frame")), .collides = false};
    sprite.setLoaded(library.load(sprite, progress));
    reportProblems(library.warnings({.sprites = {sprite}}));
    if (sprite.loaded.failure)
        throw InputError(*sprite.loaded.failure);
    return {{.sprites = {sprite}}};
}

Exit runRender(const Invocation& invocation) {
    const QString& path = invocation.arguments()[0];
    const std::vector<int> asked = invocation.integers("area", 4);
    RenderInput input = loadRenderInput(invocation, path);
    const PreparedScene scene(std::move(input.scene));
    const Box area = asked.empty() ? input.bounds.value_or(shownBounds(scene))
                                   : Box{asked[0], asked[1], asked[2], asked[3]};
    if (area.empty())
        throw InputError(path, {}, asked.empty() ? "it has nothing to draw" : "the area is empty");
    if (area.width > limits::side || area.height > limits::side)
        throw InputError(path, {},
                         QString("the picture would be %1 px, and the limit for a side is %2 px; "
                                 "choose a part with --area")
                             .arg(sizeText(area.width, area.height), grouped(limits::side)));
    invocation.deliver(flattenToPng(scene, area, terminalProgress("Drawing")));
    return Exit::Done;
}

} // namespace

Command renderCommand() {
    return {.name = "render",
            .arguments = "FILE",
            .summary =
                "Write the pixels of an image, frame, level or scene as a PNG, with no overlay.",
            .options = {layerOption(),
                        {"frame", "NAME",
                         "the frame of an atlas, sheet or animation; the default is the first"},
                        {"level", "NAME",
                         "the level of a file that has several; the default is the first"},
                        {"area", "X,Y,W,H", "only this part"}},
            .extraOutput = "png",
            .takesGridOptions = true,
            .overridesSettings = true,
            .examples = {"render atlas.json --frame walk_2 -o walk.png",
                         "render town.tmx --area 0,0,640,360 -o town.png"},
            .run = runRender};
}

} // namespace hitscope::cli
