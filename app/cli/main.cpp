#include "reporting.h"
#include "streams.h"
#include "terminal.h"

#include <hitscope/base/phrases.h>

#include <QGuiApplication>

#include <clocale>
#include <csignal>

namespace hitscope::cli {
namespace {

Exit print(const QString& text) {
    printResult(text.toUtf8());
    return Exit::Done;
}

Exit run(const Command& command, const Invocation& invocation) {
    Problem problem;
    try {
        return command.run(invocation);
    } catch (const InputError& error) {
        problem = error.problem();
    } catch (...) {
        problem = currentProblem(invocation.arguments().value(0));
    }
    printProblem(problem);
    if (command.writesReport)
        deliverErrorReport(invocation, problem);
    return Exit::BadInput;
}

Exit dispatch(QStringList words) {
    if (words.isEmpty()) {
        writeToStream(stderr, programHelp().toUtf8());
        return Exit::BadInput;
    }
    QString name = words.takeFirst();
    if (name == "--version" || name == "-v")
        return print("hitscope-cli " HITSCOPE_VERSION "\n");
    if (name == "--manual")
        return print(programManual());
    if (name == "--help" || name == "-h" || name == "help") {
        if (words.isEmpty())
            return print(programHelp());
        // "help check" means "check --help".
        name = words.front();
        words.front() = "--help";
    }
    QStringList known;
    for (const Command& command : allCommands()) {
        known << command.name;
        if (command.name != name)
            continue;
        const Invocation invocation(command, words);
        return invocation.has("help") ? print(commandHelp(command)) : run(command, invocation);
    }
    const QString nearest = name.endsWith(".hitscope")
                                ? "; did you mean " + inQuotes("check " + name) + '?'
                                : didYouMean(name, known);
    throw InputError({}, {},
                     "there is no command " + inQuotes(name) +
                         (nearest.isEmpty() ? "; see hitscope-cli --help" : nearest));
}

} // namespace
} // namespace hitscope::cli

int main(int argc, char** argv) {
    using namespace hitscope;
    // Reports draw text, which takes a QGuiApplication, but never a display or the desktop's theme.
#ifdef Q_OS_WIN
    // The offscreen platform has no fonts there.
    qputenv("QT_QPA_PLATFORM", "windows");
#else
    qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
    qunsetenv("QT_QPA_PLATFORMTHEME");
    // Qt's own remarks, such as on a missing XDG_RUNTIME_DIR, are of no use to someone who asked
    // for a report.
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
        if (type == QtFatalMsg)
            cli::printProblem({.cause = text});
    });

#ifdef SIGXFSZ
    // Past a limit on file size, a write should fail with its cause and not end the program.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    const QGuiApplication application(argc, argv);
    const QStringList words = QGuiApplication::arguments().mid(1);
    std::setlocale(LC_NUMERIC, "C");
    try {
        return static_cast<int>(cli::dispatch(words));
    } catch (...) {
        cli::printProblem(currentProblem());
    }
    return static_cast<int>(cli::Exit::BadInput);
}
