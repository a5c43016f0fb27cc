// What each recorder adds to a frame of a game with 200 animated objects.
#include "../support/chromium.h"
#include "section.h"

#include <hitscope/io/files.h>
#include <hitscope/studies/record/game_command.h>

#include <QDir>
#include <QElapsedTimer>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace hitscope::bench {
namespace {

/// As many as each of the games runs for.
constexpr int crowdTicks = 3000;

QString copyCrowdGame(const QString& name, const QTemporaryDir& folder) {
    QFile::copy(HITSCOPE_GAMES_DIR "/" + name, folder.filePath(name));
    return folder.filePath(name);
}

/// The best of three runs.
double measureMillisecondsPerTick(const GameCommand& command) {
    double best = HUGE_VAL;
    for (int round = 0; round < 3; ++round) {
        QProcess process;
        process.setProcessEnvironment(command.environment);
        QElapsedTimer clock;
        clock.start();
        process.start(command.program, command.arguments);
        process.waitForFinished(-1);
        best = std::min(best, static_cast<double>(clock.elapsed()) / crowdTicks);
    }
    return best;
}

void measureRecorder(Run& run, const std::string& name, const GameChoice& game,
                     const QStringList& aloneArguments, const QStringList& options) {
    const QTemporaryDir scratch;
    try {
        GameCommand command = prepareGameCommand(game, scratch.path(), {});
        command.environment.insert("HITSCOPE_LOG", scratch.path());
        command.environment.insert("HITSCOPE_TICKS", "0");
        command.environment.insert("SDL_VIDEODRIVER", "dummy");
        command.arguments += options;
        const double recorded = measureMillisecondsPerTick(command);
        command.arguments = aloneArguments + options;
        if (!QFile::exists(scratch.filePath("4.hitlog")))
            run.addFailure(name + " did not log all ticks");
        run.addFigure(name, recorded - measureMillisecondsPerTick(command), "ms");
    } catch (const InputError& error) {
        run.addMissing(error.what());
    }
}

void measureCanvasRecorder(Run& run, const QTemporaryDir& folder) {
    const QString chromium = QStandardPaths::findExecutable("chromium");
    if (chromium.isEmpty())
        return run.addMissing("chromium");
    std::ignore = writeFile(folder.filePath("hitscope-recorder.js"), canvasRecorderScript());
    const QByteArray page = test::loadInChromium(chromium, copyCrowdGame("crowd.html", folder));
    run.addFigure("record.canvas", page.split('|').value(1).toDouble(), "ms");
}

void measureRecorders(Run& run) {
    // Starting the engines alone would take too much of a quick run.
    if (run.quick)
        return;
    const QTemporaryDir folder;
    const QString script = copyCrowdGame("crowd.py", folder);
    measureRecorder(run, "record.pygame", {script}, {script}, {});

    copyCrowdGame("crowd.gd", folder);
    QDir(folder.path()).mkdir(".import");
    std::ignore =
        writeFile(folder.filePath("project.godot"),
                  "config_version=4\n[application]\nrun/main_scene=\"res://crowd.tscn\"\n");
    std::ignore = writeFile(folder.filePath("crowd.tscn"), R"([gd_scene format=2]
[ext_resource path="res://crowd.gd" type="Script" id=1]
[node name="Crowd" type="Node2D"]
script = ExtResource( 1 )
)");
    measureRecorder(run, "record.godot3", {folder.path()}, {"--path", folder.path()},
                    {"--fixed-fps", "60"});
    measureCanvasRecorder(run, folder);
}

HITSCOPE_BENCH_SECTION("record.frame", measureRecorders)

} // namespace
} // namespace hitscope::bench
