#include "reporting.h"
#include "terminal.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/scene/unread.h>
#include <hitscope/studies/record/recorded_scene.h>
#include <hitscope/studies/replay/replay_findings.h>
#include <hitscope/studies/replay/replay_report.h>
#include <hitscope/studies/replay/trace_file.h>

#include <QFileInfo>

namespace hitscope::cli {
namespace {

constexpr int maxListedPerKind = 200;

Exit runReplay(const Invocation& invocation) {
    const QString& path = invocation.arguments()[1];
    const QStringList failOn =
        invocation.choices("fail-on", {"disagreement", "tunnelled", "missed", "phantom"});
    ReplayOptions options;
    options.jump = invocation.number("jump").value_or(options.jump);
    if (options.jump < 0)
        Options::refuse("jump", "a distance cannot be negative");
    options.tolerance = invocation.number("tolerance");
    if (options.tolerance.value_or(0) < 0)
        Options::refuse("tolerance", "a distance cannot be negative");
    if (invocation.has("save") != invocation.has("tick"))
        Options::refuse(invocation.has("save") ? "tick" : "save",
                        "replay needs this option; see hitscope-cli replay --help");
    if (invocation.has("save") && QFileInfo(invocation.text("save")).absoluteFilePath() ==
                                      QFileInfo(invocation.text("output")).absoluteFilePath())
        Options::refuse("save", "--output names the same file");
    const std::optional<int> tick = invocation.integer("tick", -limits::tick, limits::tick);

    ArtLibrary library;
    const PreparedScene scene = invocation.scene(invocation.arguments()[0], library);
    if (const QString doubt = whyUntestable(scene.scene(), Question::Touch); !doubt.isEmpty())
        throw InputError(invocation.arguments()[0], {}, "the result is undecided: " + doubt);
    const auto replayOn = [&](const Scene& played) {
        return TraceFile(path).update(played, library, options,
                                      terminalProgress("Replaying " + path));
    };
    auto replay = replayOn(scene.scene());
    if (QFileInfo(path).size() == 0)
        throw InputError(path, {}, "the file is empty");
    reportProblems(replay->warnings());
    if (!failOn.isEmpty() && replay->empty())
        throw InputError(path, {}, "it has no rows, so --fail-on has nothing to test");
    if (failOn.contains("disagreement") && replay->trace().hitLists.empty())
        throw InputError(path, {},
                         "no row has a hit, so --fail-on disagreement has nothing to test");

    QStringList failures =
        failOn.isEmpty() ? QStringList() : describeFailures(path, makeReplayLists(*replay), failOn);
    for (const QString& fault : failOn)
        if (const QString reason = replay->listUntestedFaults().value(fault);
            failures.isEmpty() && !reason.isEmpty())
            throw InputError(path, {}, "--fail-on " + fault + " is undecided: " + reason);
    const bool hasPassed = !failOn.isEmpty() && failures.isEmpty();
    if (const auto inGame = hasPassed ? sceneWithEngineShapes(scene) : std::nullopt) {
        const auto engineReplay = replayOn(inGame->scene());
        failures = describeFailures(path, makeReplayLists(*engineReplay), failOn);
        if (!failures.isEmpty()) {
            replay = engineReplay;
            failures << engineShapesAdvice(scene.scene());
        }
    }
    if (tick) {
        if (*tick < replay->firstTick() || *tick > replay->lastTick())
            Options::refuse("tick", QString("the trace runs from tick %1 to %2")
                                        .arg(replay->firstTick())
                                        .arg(replay->lastTick()));
        reportProblems(
            exportScene(withRecordedArtEmbedded(replay->sceneAt(*tick)), invocation.text("save")));
    }
    invocation.deliver(invocation.format() == "json"
                           ? writeReplayJson(*replay)
                           : writeReplayText(*replay, invocation.has("all") ? limits::replayEvents
                                                                            : maxListedPerKind));
    return printFailures(failures);
}

} // namespace

Command replayCommand() {
    return {.name = "replay",
            .arguments = "SCENE TRACE",
            .minArguments = 2,
            .maxArguments = 2,
            .summary =
                "Test every tick that a game logged, as CSV or JSON Lines, against its scene.",
            .options =
                {{"fail-on", "KIND",
                  "exit 1 on missed, phantom, tunnelled or disagreement; join kinds with commas"},
                 {"tolerance", "PIXELS", "ignore false hits across a gap of at most this"},
                 {"jump", "PIXELS", "a longer move in one tick is a jump, which cannot tunnel"},
                 {"all", {}, "list every event, not only the first 200 of each kind"},
                 {"tick", "N", "the tick for --save"},
                 {"save", "SCENE", "write that tick as a scene"}},
            .formats = {"text", "json"},
            .overridesSettings = true,
            .writesReport = true,
            .examples = {"replay level.hitscope run.csv",
                         "replay level.hitscope run.jsonl --fail-on disagreement",
                         "replay run.hitscope run.csv --fail-on phantom --tolerance 2",
                         "replay level.hitscope run.csv --tick 412 --save bug.hitscope"},
            .run = runReplay};
}

} // namespace hitscope::cli
