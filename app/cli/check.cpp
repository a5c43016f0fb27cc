#include "reporting.h"
#include "terminal.h"

#include <hitscope/io/files.h>
#include <hitscope/report/studies/gaps.h>

#include <QFileInfo>

namespace hitscope::cli {
namespace {

Exit runCheck(const Invocation& invocation) {
    QStringList paths;
    Problems unlisted;
    for (const QString& argument : invocation.arguments()) {
        const QStringList found =
            QFileInfo(argument).isDir() ? filesUnder(argument, {"hitscope"}, unlisted) : QStringList(argument);
        if (found.isEmpty() && !hasError(unlisted))
            throw InputError(argument, {}, "there is no .hitscope file in this folder or below it");
        paths << found;
    }
    const bool asList = paths != QStringList(invocation.arguments().front());
    Reporting report(invocation, asList, Reporting::Walls::MayBeSearched);
    for (const Problem& problem : unlisted) {
        if (problem.severity == Severity::Error)
            report.add(problem);
        else
            printProblem(problem);
    }
    for (const QString& path : paths) {
        try {
            report.add(asList ? path : QFileInfo(path).fileName(), invocation.scene(path));
        } catch (const InputError& error) {
            if (!asList)
                throw;
            // One broken scene should not hide the results of the others.
            report.add(error.problem());
        }
    }
    return report.deliver();
}

} // namespace

Command checkCommand() {
    std::vector<Option> options{failOnMissedOption(), {"gaps", "", "also search the walls for gaps and loose ends"}};
    options.front().help.replace("(phantom);", "(phantom), or when a wall has a gap (gaps) or any leak (leaks);");
    std::ranges::copy(leakOptions(), std::back_inserter(options));
    return {.name = "check",
            .arguments = "SCENE|FOLDER...",
            .mostArguments = std::numeric_limits<int>::max(),
            .summary = "Report every pair, sight line and expectation of one or more scenes.",
            .options = options,
            .formats = reportFormatWords(),
            .overridesSettings = true,
            .examples = {"check level.hitscope", "check level.hitscope --stride 3 --format json",
                         "check level.hitscope -o report.html", "check maps --fail-on leaks",
                         "check scenes --fail-on missed --format junit -o results.xml"},
            .run = runCheck};
}

} // namespace hitscope::cli
