#include "reporting.h"
#include "terminal.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/io/files.h>
#include <hitscope/studies/gaps/gaps_study.h>

#include <QFileInfo>

namespace hitscope::cli {
namespace {

constexpr const char* noLeaksToFind = "blocks sight, so --fail-on has no walls to test for leaks";

/// The scenes that one argument stands for.
struct SceneFiles {
    QString argument;
    bool isFolder = false;
    QStringList paths{};
};

/// What could not be read does not stop a check: the report says which answers are undecided for
/// it.
PreparedScene loadSceneToCheck(const Invocation& invocation, const QString& path) {
    ArtLibrary library;
    LoadedScene loaded = invocation.loadedScene(path, library);
    std::ranges::for_each(loaded.problems, printProblem);
    return PreparedScene(std::move(loaded.scene));
}

void checkScenes(const Invocation& invocation, const SceneFiles& files, bool asList,
                 SceneReporter& report) {
    qsizetype withoutObstacles = 0;
    for (const QString& path : files.paths) {
        try {
            const PreparedScene scene = loadSceneToCheck(invocation, path);
            const bool lacksObstacles = report.lacksObstacles(scene);
            if (lacksObstacles)
                ++withoutObstacles;
            const QString name = asList ? path : QFileInfo(path).fileName();
            Problems untested;
            if (lacksObstacles && !files.isFolder)
                untested.push_back(
                    {Severity::Error, name, {}, QString("nothing in it ") + noLeaksToFind});
            report.add(name, scene, untested);
        } catch (...) {
            if (!asList)
                throw;
            // One broken scene should not hide the results of the others.
            report.add(currentProblem(path));
        }
    }
    if (files.isFolder && withoutObstacles > 0 && withoutObstacles == files.paths.size())
        report.add({Severity::Error,
                    files.argument,
                    {},
                    QString("nothing in its scenes ") + noLeaksToFind});
}

Exit runCheck(const Invocation& invocation) {
    std::vector<SceneFiles> all;
    Problems unlisted;
    for (const QString& argument : invocation.arguments()) {
        SceneFiles& files =
            all.emplace_back(SceneFiles{argument, QFileInfo(argument).isDir(), {argument}});
        if (files.isFolder)
            files.paths = listFilesRecursively(argument, {"hitscope"}, unlisted);
        if (files.paths.isEmpty() && !hasError(unlisted))
            throw InputError(argument, {}, "there is no .hitscope file in this folder or below it");
    }
    const bool asList = all.size() > 1 || all.front().isFolder;
    SceneReporter report(invocation, asList, SceneReporter::Walls::MayBeSearched);
    for (const Problem& problem : unlisted) {
        if (problem.severity == Severity::Error)
            report.add(problem);
        else
            printProblem(problem);
    }
    for (const SceneFiles& files : all)
        checkScenes(invocation, files, asList, report);
    return report.deliver();
}

} // namespace

Command checkCommand() {
    std::vector<Option> options{failOnMissedOption(),
                                {"gaps", "", "also search the walls for gaps and loose ends"}};
    options.front().help.replace("(phantom);",
                                 "(phantom), or when a wall has a gap (gaps) or any leak (leaks);");
    std::ranges::copy(leakOptions(), std::back_inserter(options));
    return {.name = "check",
            .arguments = "SCENE|FOLDER...",
            .maxArguments = std::numeric_limits<int>::max(),
            .summary = "Report every pair, sight line and expectation of one or more scenes.",
            .options = options,
            .formats = reportFormatWords(),
            .overridesSettings = true,
            .writesReport = true,
            .examples = {"check level.hitscope", "check level.hitscope --stride 3 --format json",
                         "check level.hitscope -o report.html", "check maps --fail-on leaks",
                         "check scenes --fail-on missed --format junit -o results.xml"},
            .run = runCheck};
}

} // namespace hitscope::cli
