#include "invocation.h"
#include "terminal.h"

#include <hitscope/analysis/replay_findings.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/formats/trace/trace_file.h>
#include <hitscope/scene/phrases.h>

#include <QFileInfo>

namespace hitscope::cli {
namespace {

constexpr int mostListed = 200;

Exit judgeReplay(const Replay& replay, const QStringList& failOn) {
    Exit status = Exit::Done;
    const auto judge = [&](bool asked, std::initializer_list<EventKind> kinds) {
        const auto isOfKind = [&](const ReplayEvent& event) { return std::ranges::count(kinds, event.kind) > 0; };
        const auto count = asked ? std::ranges::count_if(replay.events(), isOfKind) : 0;
        if (count == 0)
            return;
        printMessage("Failed: " + sentence(replay, *std::ranges::find_if(replay.events(), isOfKind)) +
                     (count > 1 ? " That is the first of " + grouped(count) + '.' : ""));
        status = Exit::Failed;
    };
    const bool onDisagreement = failOn.contains("disagreement");
    judge(onDisagreement, {EventKind::GameMissed, EventKind::GameInvented});
    judge(failOn.contains("tunnelled"), {EventKind::Tunnelled});
    judge(failOn.contains("missed"), {EventKind::Missed, EventKind::SightMissed});
    if (onDisagreement && replay.trace().claims.empty())
        printProblem({Severity::Warning, replay.trace().file, {}, "no row has a hit, so nothing can disagree"});
    return status;
}

Exit runReplay(const Invocation& invocation) {
    const QString& path = invocation.arguments()[1];
    const QStringList failOn = invocation.choices("fail-on", {"disagreement", "tunnelled", "missed"});
    ReplayOptions options;
    if (invocation.has("jump"))
        options.jump = invocation.numbers("jump", 1).front();
    if (options.jump < 0)
        invocation.refuse("jump", "a distance cannot be negative");
    if (invocation.has("save") != invocation.has("tick"))
        invocation.require(invocation.has("save") ? "tick" : "save");
    const std::optional<int> tick = invocation.integer("tick", -limits::tick, limits::tick);

    ArtLibrary library;
    const PreparedScene scene = invocation.scene(invocation.arguments()[0], library);
    const auto replay = TraceFile(path).update(scene.scene(), library, options, terminalProgress("Replaying " + path));
    if (QFileInfo(path).size() == 0)
        throw InputError(path, {}, "the file is empty");
    reportProblems(replay->warnings());
    if (tick) {
        if (*tick < replay->firstTick() || *tick > replay->lastTick())
            invocation.refuse(
                "tick", QString("the trace runs from tick %1 to %2").arg(replay->firstTick()).arg(replay->lastTick()));
        saveScene(replay->sceneAt(*tick), invocation.text("save"));
    }
    invocation.deliver(invocation.format() == "json"
                           ? replayJson(*replay)
                           : replayText(*replay, invocation.has("all") ? limits::replayEvents : mostListed));
    return judgeReplay(*replay, failOn);
}

} // namespace

Command replayCommand() {
    return {.name = "replay",
            .arguments = "SCENE TRACE",
            .fewestArguments = 2,
            .mostArguments = 2,
            .summary = "Test every tick that a game logged, as CSV or JSON Lines, against its scene.",
            .options = {{"fail-on", "KIND", "exit 1 on a disagreement, tunnelled or missed; join kinds with commas"},
                        {"jump", "PIXELS", "a longer move in one tick is a jump, which cannot tunnel"},
                        {"all", {}, "list every event, not only the first 200 of each kind"},
                        {"tick", "N", "the tick for --save"},
                        {"save", "SCENE", "write that tick as a scene"}},
            .formats = {"text", "json"},
            .overridesSettings = true,
            .examples = {"replay level.hitscope run.csv", "replay level.hitscope run.jsonl --fail-on disagreement",
                         "replay level.hitscope run.csv --tick 412 --save bug.hitscope"},
            .run = runReplay};
}

} // namespace hitscope::cli
