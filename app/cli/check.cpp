#include "reporting.h"
#include "terminal.h"

#include <QDirIterator>

namespace hitscope::cli {
namespace {

QStringList scenesUnder(const QString& folder) {
    QStringList scenes;
    for (QDirIterator files(folder, {"*.hitscope"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        scenes << files.next();
    if (scenes.isEmpty())
        throw InputError(folder, {}, "there is no .hitscope file in this folder or below it");
    scenes.sort();
    return scenes;
}

Exit runCheck(const Invocation& invocation) {
    QStringList paths;
    for (const QString& argument : invocation.arguments())
        paths << (QFileInfo(argument).isDir() ? scenesUnder(argument) : QStringList(argument));
    const bool asList = paths != QStringList(invocation.arguments().front());

    std::vector<SceneReport> reports;
    Problems unreadable;
    for (const QString& path : paths) {
        try {
            reports.push_back({asList ? path : QFileInfo(path).fileName(), findAllIn(invocation.scene(path), path)});
        } catch (const InputError& error) {
            // One broken scene should not hide the results of the others.
            printProblem(error.problem());
            unreadable.push_back(error.problem());
        }
    }
    const Exit status =
        reports.empty() && !asList ? Exit::BadInput : deliverReport(invocation, reports, asList, unreadable);
    return unreadable.empty() ? status : Exit::BadInput;
}

} // namespace

Command checkCommand() {
    return {.name = "check",
            .arguments = "SCENE|FOLDER...",
            .mostArguments = std::numeric_limits<int>::max(),
            .summary = "Report every pair, sight line and expectation of one or more scenes.",
            .options = {failOnMissedOption()},
            .formats = reportFormatWords(),
            .overridesSettings = true,
            .examples = {"check level.hitscope", "check level.hitscope --stride 3 --format json",
                         "check level.hitscope -o report.html",
                         "check scenes --fail-on missed --format junit -o results.xml"},
            .run = runCheck};
}

} // namespace hitscope::cli
