#include "invocation.h"
#include "terminal.h"

#include <hitscope/analysis/sweep_findings.h>
#include <hitscope/scene/phrases.h>

namespace hitscope::cli {
namespace {

Exit runSweep(const Invocation& invocation) {
    const QString& path = invocation.arguments().front();
    const int ticks = invocation.integer("ticks", 0, mostSweepTicks).value_or(60);
    const QStringList failOn = invocation.choices("fail-on", {"missed", "tunnelled"});
    const PreparedScene scene = invocation.scene(path);
    if (std::ranges::all_of(scene.scene().sprites, [](const Sprite& sprite) { return sprite.velocity == Vec2(); }))
        printProblem({Severity::Warning, path, {}, "no sprite has a velocity, so every tick is the same"});
    Sweep result;
    try {
        result = sweep(scene, ticks, terminalProgress("Sweeping"));
    } catch (const InputError& error) {
        throw InputError(path, error.problem().place, error.problem().cause);
    }
    invocation.deliver(invocation.format() == "json" ? sweepJson(result) : sweepText(result));

    Exit status = Exit::Done;
    for (const SweepKind kind : {SweepKind::Missed, SweepKind::Tunnelled})
        if (failOn.contains(kindWord(kind)) && result.count(kind) > 0) {
            printMessage("Failed: " + counted(result.count(kind), "pair") + ' ' + kindWord(kind) + '.');
            status = Exit::Failed;
        }
    return status;
}

} // namespace

Command sweepCommand() {
    return {.name = "sweep",
            .arguments = "SCENE",
            .summary = "Move sprites by their velocities and find pairs that tunnel or are missed.",
            .options = {{"ticks", "N", "the last tick; 60 unless given"},
                        {"fail-on", "KIND", "exit 1 when a pair is missed or tunnelled; join kinds with commas"}},
            .formats = {"text", "json"},
            .overridesSettings = true,
            .examples = {"sweep level.hitscope --ticks 120", "sweep level.hitscope --ticks 120 --format json",
                         "sweep level.hitscope --fail-on tunnelled,missed"},
            .run = runSweep};
}

} // namespace hitscope::cli
