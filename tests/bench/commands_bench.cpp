// Times whole commands at two sizes, so that one which is slow or scales badly shows.
#include "command_inputs.h"
#include "program_cost.h"

#include <QDir>
#include <QScopeGuard>
#include <QTemporaryDir>

namespace hitscope::bench {
namespace {

struct TimedCommand {
    const char* name;
    const char* words;
    const char* program = "hitscope-cli";
};

/// In order, since some read what earlier ones write.
constexpr auto timedCommands = std::to_array<TimedCommand>({
    {"frames", "frames figures.png --cell 128,128"},
    {"mask", "mask figures.png --cell 128,128 -o mask.png"},
    {"fit", "fit figures.png --cell 128,128 -o figures.hitboxes"},
    {"fitConvexParts", "fit figures.png --cell 128,128 --shape convex --parts 4"},
    {"fitCapsuleParts", "fit figures.png --cell 128,128 --shape capsule --parts 3"},
    {"hitboxes", "hitboxes figures.hitboxes"},
    {"exportGodot", "export figures.hitboxes --to godot4 -o figures.tscn"},
    {"exportTiled", "export figures.hitboxes --to tiled -o figures.tsx"},
    {"exportPhaser", "export figures.hitboxes --to phaser -o figures.json"},
    {"missmapStrip", "missmap strip.hitscope ground hero"},
    {"enginesStrip", "engines strip.hitscope ground hero"},
    {"checkCrowd", "check crowd.hitscope"},
    {"checkCrowdHtml", "check crowd.hitscope -o crowd.html"},
    {"sweepCrowd", "sweep crowd.hitscope"},
    {"coverCrowd", "cover crowd.hitscope"},
    {"explainCrowd", "explain crowd.hitscope s0 s1"},
    {"replayCrowd", "replay crowd.hitscope crowd.csv"},
    {"recordLog", "record crowd.hitlog -o run"},
    {"replayRecording", "replay run/run.hitscope run/run.csv"},
    {"importLevel", "import level.tmj -o level.hitscope"},
    {"auditLevel", "audit level.tmj"},
    {"gapsLevel", "gaps level.hitscope"},
    {"importLevelAgain", "import level.tmj -o hero.hitscope"},
    {"walkLevel", "walk hero.hitscope hero"},
    {"exportLevelTiled", "export level.hitscope --to tiled -o copy.tmj"},
    {"exportLevelUvtt", "export level.hitscope --to uvtt -o level.uvtt"},
    {"renderLevel", "render level.tmj -o level.png"},
    {"visibilityPainted", "visibility painted.hitscope eye"},
    {"safestepPainted", "safestep painted.hitscope"},
    {"gapsPaintedHtml", "gaps painted.hitscope -o painted.html"},
    {"exportPaintedFoundry", "export painted.hitscope --to foundry -o painted.json"},
    {"importWalls", "import walls.uvtt -o walls.hitscope"},
    {"gapsWalls", "gaps walls.hitscope"},
    {"mendWalls", "mend walls.hitscope -o mended.hitscope"},
    {"exportWallsUvtt", "export mended.hitscope --to uvtt -o mended.uvtt"},
    {"exportWallsFoundry", "export mended.hitscope --to foundry -o mended.json"},
    {"windowCrowd", "crowd.hitscope --screenshot window.png", "hitscope"},
    {"windowReplay", "crowd.hitscope crowd.csv --screenshot window.png", "hitscope"},
    {"windowLevel", "level.hitscope --screenshot window.png", "hitscope"},
    {"windowWalls", "walls.hitscope --screenshot window.png", "hitscope"},
});

std::vector<ProgramCost> timeAllCommands(Run& run, int scale) {
    const QTemporaryDir folder;
    const auto goBack = qScopeGuard([start = QDir::currentPath()] { QDir::setCurrent(start); });
    QDir::setCurrent(folder.path());
    writeCommandInputs(scale);
    std::vector<ProgramCost> costs;
    costs.reserve(timedCommands.size());
    for (const TimedCommand& command : timedCommands)
        costs.push_back(measureCost(run, command.program, QString(command.words).split(' '), 1));
    return costs;
}

void measureCommands(Run& run) {
    const std::vector<ProgramCost> usual = timeAllCommands(run, 1);
    const std::vector<ProgramCost> large =
        run.quick ? std::vector<ProgramCost>() : timeAllCommands(run, 10);
    for (std::size_t index = 0; index < timedCommands.size(); ++index) {
        const std::string name = std::string("commands.") + timedCommands[index].name;
        run.addFigure(name + ".usual", usual[index].seconds, "s");
        if (large.empty())
            continue;
        run.addFigure(name + ".tenTimes", large[index].seconds, "s");
        run.addFigure(name + ".tenTimesPeak", large[index].megabytes, "MB");
    }
}

} // namespace

HITSCOPE_BENCH_SECTION("commands", measureCommands)

} // namespace hitscope::bench
