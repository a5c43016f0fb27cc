#include "reporting.h"
#include "terminal.h"

#include <hitscope/analysis/explanation.h>
#include <hitscope/analysis/sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/series.h>

#include <QColor>
#include <QFileInfo>
#include <QRegularExpression>

namespace hitscope::cli {
namespace {

/// For A and for B.
std::array<AlphaRule, 2> parseAlphaRules(const Invocation& invocation) {
    if (!invocation.has("colour-key"))
        return {};
    const QString text = invocation.text("colour-key");
    // The # is optional, since a shell takes it for the start of a comment.
    const auto keys =
        QRegularExpression(R"(^#?([[:xdigit:]]{6})(?:, *#?([[:xdigit:]]{6}))?$)").match(text);
    if (!keys.hasMatch())
        throw InputError({}, {},
                         "--colour-key takes a colour such as ff00ff, or one for each image, not " +
                             inQuotes(text));
    const auto rule = [&](int key) {
        return AlphaRule{.colourKey = QColor('#' + keys.captured(key)).rgb()};
    };
    return {rule(1), rule(keys.lastCapturedIndex())};
}

/// The library's advice names keys of a scene, and there is no scene here.
Problems collectArtWarnings(const ArtLibrary& library, const Scene& scene) {
    Problems warnings = library.warnings(scene);
    for (Problem& warning : warnings)
        if (warning.cause == noAlphaWarning({}).cause)
            warning.cause =
                warning.cause.section(';', 0, 0) + "; to cut out its shape, give --colour-key";
    return warnings;
}

Sprite loadSpriteFromFile(ArtLibrary& library, const QString& path, const QString& frame,
                          const AlphaRule& rule) {
    Sprite sprite{.id = frame.isEmpty() ? artName(path) : frame,
                  .art = FileArt{{QFileInfo(path).absoluteFilePath()}, frame},
                  .solid = {.alpha = rule}};
    sprite.hitboxes = library.sheets().beside(std::get<FileArt>(sprite.art));
    sprite.setLoaded(library.load(sprite));
    if (sprite.loaded.failure)
        throw InputError(*sprite.loaded.failure);
    return sprite;
}

Exit runPair(const Invocation& invocation) {
    const auto [ruleA, ruleB] = parseAlphaRules(invocation);
    ArtLibrary library;
    const Sprite a =
        loadSpriteFromFile(library, invocation.arguments()[0], invocation.text("frame-a"), ruleA);
    Sprite b =
        loadSpriteFromFile(library, invocation.arguments()[1], invocation.text("frame-b"), ruleB);
    reportProblems(collectArtWarnings(library, {.sprites = {a, b}}));
    if (b.id == a.id)
        b.id += " 2";
    if (const std::vector<double> offset = invocation.numbers("offset", 2); !offset.empty())
        b.pose.position = {offset[0], offset[1]};

    Scene both{.sprites = {a, b}};
    both.settings =
        invocation.applyOverrides({.engine = findEngineOfArt(both).value_or(Engine::Canvas)});
    const PreparedScene scene(std::move(both));
    if (const PairResult result = evaluatePair(scene, 0, 1).result; result.place().empty())
        printMessage(pairSentence(a.id, b.id, {}, 1));
    SceneReporter report(invocation, false);
    report.add(a.id + " and " + b.id, scene);
    return report.deliver();
}

} // namespace

Command pairCommand() {
    return {.name = "pair",
            .arguments = "IMAGE_A IMAGE_B",
            .minArguments = 2,
            .maxArguments = 2,
            .summary = "Test two images against each other, without a scene.",
            .options = {{"offset", "X,Y",
                         "where the top-left of B lies from that of A; the default is 0,0"},
                        {"frame-a", "NAME", "the frame of A, for an atlas or animation"},
                        {"frame-b", "NAME", "the frame of B"},
                        {"colour-key", "RRGGBB",
                         "the colour that is transparent; give two, with a comma, for A and for B"},
                        failOnMissedOption()},
            .formats = reportFormatWords(),
            .overridesSettings = true,
            .writesReport = true,
            .examples = {"pair ship.png laser.png --offset 12,-4",
                         "pair ship.png laser.png --offset 12,-4 --threshold 128 -o contact.png"},
            .run = runPair};
}

} // namespace hitscope::cli
