#include "reporting.h"
#include "terminal.h"

#include <hitscope/analysis/sentences.h>
#include <hitscope/formats/art_library.h>

#include <QFileInfo>

namespace hitscope::cli {
namespace {

Sprite spriteOfFile(ArtLibrary& library, const QString& path, const QString& frame) {
    const QFileInfo file(path);
    Sprite sprite{.id = frame.isEmpty() ? file.completeBaseName() : frame,
                  .art = FileArt{{file.absoluteFilePath()}, frame}};
    sprite.loaded = library.load(sprite);
    if (sprite.loaded.failure)
        throw InputError(*sprite.loaded.failure);
    return sprite;
}

Exit runPair(const Invocation& invocation) {
    ArtLibrary library;
    const Sprite a = spriteOfFile(library, invocation.arguments()[0], invocation.text("frame-a"));
    Sprite b = spriteOfFile(library, invocation.arguments()[1], invocation.text("frame-b"));
    reportProblems(library.warnings({.sprites = {a, b}}));
    if (b.id == a.id)
        b.id += " 2";
    if (const std::vector<double> offset = invocation.numbers("offset", 2); !offset.empty())
        b.pose.position = {offset[0], offset[1]};

    const PreparedScene scene({.settings = invocation.overridden({}), .sprites = {a, b}});
    if (!scene.rasters()[0].box().meets(scene.rasters()[1].box()))
        printMessage(pairSentence(a.id, b.id, {}, 1));
    Reporting report(invocation, false);
    report.add(a.id + " and " + b.id, scene);
    return report.deliver();
}

} // namespace

Command pairCommand() {
    return {.name = "pair",
            .arguments = "IMAGE_A IMAGE_B",
            .fewestArguments = 2,
            .mostArguments = 2,
            .summary = "Test two images against each other, without a scene.",
            .options = {{"offset", "X,Y", "where the top-left of B lies from that of A; the default is 0,0"},
                        {"frame-a", "NAME", "the frame of A, for an atlas or animation"},
                        {"frame-b", "NAME", "the frame of B"},
                        failOnMissedOption()},
            .formats = reportFormatWords(),
            .overridesSettings = true,
            .examples = {"pair ship.png laser.png --offset 12,-4",
                         "pair ship.png laser.png --offset 12,-4 --threshold 128 -o contact.png"},
            .run = runPair};
}

} // namespace hitscope::cli
