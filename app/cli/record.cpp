#include "invocation.h"
#include "streams.h"
#include "terminal.h"

#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/report/writers.h>
#include <hitscope/studies/record/record_game.h>

#include <QDir>

#include <csignal>

namespace hitscope::cli {
namespace {

std::atomic<bool> isInterrupted = false;

QByteArray writeRecordingJson(const RecordingSummary& summary) {
    Json scenes = Json::array();
    for (const RecordedSceneFile& scene : summary.scenes) {
        Json pairs = Json::array();
        for (const auto& [a, b] : scene.pairs)
            pairs.push_back(Json::array({a, b}));
        scenes.push_back(
            {{"file", QFileInfo(scene.path).fileName()}, {"test", scene.test}, {"pairs", pairs}});
    }
    return jsonDocument({{"version", reportFormat},
                         {"ticks", {summary.firstTick, summary.lastTick}},
                         {"rows", summary.rows},
                         {"hits", summary.hits},
                         {"sprites", summary.kinds},
                         {"scenes", scenes}});
}

Exit runRecord(const Invocation& invocation) {
    if (!invocation.has("output"))
        Options::refuse("output",
                        "record needs the folder to write; see hitscope-cli record --help");
    const QDir folder(invocation.text("output"));
    RecordingOptions options{folder.absolutePath()};
    options.keptMinutes = invocation.number("keep");
    options.ticks = invocation.integer("ticks", 1, limits::tick);
    if (options.keptMinutes.value_or(1) <= 0)
        Options::refuse("keep", "the minutes must be above 0");
    if (invocation.has("in") && !QFileInfo(invocation.text("in")).isDir())
        Options::refuse("in", "there is no such folder");
    const bool asJson = invocation.format() == "json";

    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, [](int) { isInterrupted = true; });
    const RecordingListener listener{
        .gamePrinted = [](const QByteArray& bytes) { writeToStream(stderr, bytes); }};
    const GameChoice game{invocation.arguments()[0], invocation.text("with"), invocation.text("in"),
                          invocation.arguments().mid(1)};
    Progress progress = terminalProgress("Reading " + game.path);
    progress.stop = &isInterrupted;
    const RecordingSummary summary = recordGame(game, options, listener, progress);
    reportProblems(summary.problems);
    QStringList lines = describeRecording(summary);
    lines << QString("Next: hitscope-cli replay %1 %2")
                 .arg(folder.filePath("run.hitscope"), folder.filePath("run.csv"));
    std::ranges::transform(lines, lines.begin(), printable);
    printResult(asJson ? writeRecordingJson(summary) : lines.join('\n').toUtf8() + '\n');
    return Exit::Done;
}

} // namespace

Command recordCommand() {
    return {.name = "record",
            .arguments = "GAME [ARGUMENT...]",
            .maxArguments = std::numeric_limits<int>::max(),
            .summary = "Run a pygame script or a Godot project, or read a canvas game's log, and "
                       "write a scene and a trace into the folder that -o names.",
            .options = {{"with", "PROGRAM", "the Python or Godot to run"},
                        {"ticks", "N", "end the game after this many ticks"},
                        {"keep", "MINUTES", "keep only the last minutes"},
                        {"in", "FOLDER", "where a script runs; by default its own folder"}},
            .formats = {"text", "json"},
            .extraOutput = "any",
            .examples = {"record game.py -o run", "record my-project -o run --with godot4 --keep 2",
                         "record game.hitlog -o run", "record game.py -o run -- --level 3"},
            .run = runRecord};
}

} // namespace hitscope::cli
