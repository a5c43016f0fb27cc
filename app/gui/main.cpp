#include "shell/application.h"
#include "shell/main_window.h"
#include "shell/opener.h"

#include <hitscope/base/phrases.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/io/files.h>

#include <QApplication>
#include <QCommandLineParser>
#include <QTimer>

#include <csignal>
#include <cstdio>

namespace {

using namespace hitscope;

bool hasDisplay() {
#if defined(Q_OS_WIN) || defined(Q_OS_MACOS)
    return true;
#else
    return !(qgetenv("DISPLAY") + qgetenv("WAYLAND_DISPLAY") + qgetenv("QT_QPA_PLATFORM"))
                .isEmpty();
#endif
}

int reportError(const QString& text) {
    std::fprintf(stderr, "error: %s\n", printable(text).toUtf8().constData());
    return 2;
}

int takeScreenshot(gui::MainWindow& window, const QStringList& files, const QString& path) {
    int status = 0;
    QObject::connect(&window.workspace(), &gui::Workspace::problemFound, &window,
                     [&](const Problem& problem) {
                         if (problem.severity == Severity::Error)
                             status = reportError(problem.text());
                     });
    window.resize(1920, 1080);
    window.opener().skipDialogs();
    window.start(files);
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &window, [&] {
        if (window.isSettled())
            QApplication::exit();
    });
    poll.start(100);
    QApplication::exec();
    window.workspace().attempt([&] {
        for (const Problem& note : writeFile(path, encodePng(window.grab().toImage())))
            std::fprintf(stderr, "warning: %s\n", printable(note.text()).toUtf8().constData());
    });
    return status;
}

} // namespace

int main(int argc, char** argv) {
    // --help and --version must work without a display too.
    const bool headless = !hasDisplay() && std::none_of(argv, argv + argc, [](const char* word) {
        return qstrcmp(word, "-platform") == 0;
    });
    if (headless)
        qputenv("QT_QPA_PLATFORM", "offscreen");

#ifdef SIGXFSZ
    // Past a limit on file size, a write should fail with its cause and not end the program.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    const gui::Application application(argc, argv);
    gui::setUpApplication();

    QCommandLineParser parser;
    parser.setApplicationDescription(
        "A debugger and editor for pixel-perfect sprite collision and bitmap line of sight.");
    parser.addHelpOption();
    parser.addVersionOption();
    const QCommandLineOption screenshot("screenshot",
                                        "Save a picture of the window as <png> and quit.", "png");
    parser.addOption(screenshot);
    parser.addPositionalArgument("files", "A scene, art, a level, a map, a project or a recording.",
                                 "[FILE...]");
    if (!parser.parse(QApplication::arguments()))
        return reportError(parser.errorText());
    parser.process(application);
    if (headless && !parser.isSet(screenshot))
        return reportError("there is no display for the window; hitscope-cli check SCENE gives its "
                           "report without one");

    gui::MainWindow window;
    window.show();
    if (parser.isSet(screenshot))
        return takeScreenshot(window, parser.positionalArguments(), parser.value(screenshot));
    window.start(parser.positionalArguments());
    return QApplication::exec();
}
