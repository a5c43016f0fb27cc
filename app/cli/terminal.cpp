#include "terminal.h"

#include <hitscope/base/phrases.h>

#include <QElapsedTimer>

#include <cerrno>
#include <cstdio>
#include <cstring>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

namespace hitscope::cli {
namespace {

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0 && qgetenv("TERM") != "dumb";
}

bool takesColour(std::FILE* stream) {
    return isTerminal(stream) && qEnvironmentVariableIsEmpty("NO_COLOR");
}

void eraseProgress() {
    if (isTerminal(stderr))
        std::fputs("\r\x1b[K", stderr);
}

} // namespace

void printResult(const QByteArray& bytes) {
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    eraseProgress();
    if (std::fwrite(bytes.constData(), 1, bytes.size(), stdout) != std::size_t(bytes.size()) ||
        std::fflush(stdout) != 0)
        throw InputError("standard output", {},
                         QString("it could not be written: ") + std::strerror(errno));
}

void printMessage(const QString& text) {
    eraseProgress();
    std::fputs((printable(text) + '\n').toUtf8().constData(), stderr);
}

void printProblem(const Problem& problem) {
    const bool isError = problem.severity == Severity::Error;
    eraseProgress();
    const char* label = isError ? "error" : "warning";
    const QByteArray text = printable(problem.text()).toUtf8();
    if (takesColour(stderr))
        std::fprintf(stderr, "\x1b[1;%dm%s:\x1b[0m %s\n", isError ? 31 : 33, label,
                     text.constData());
    else
        std::fprintf(stderr, "%s: %s\n", label, text.constData());
}

bool outputIsTerminal() {
    return isatty(fileno(stdout)) != 0;
}

bool outputTakesColour() {
    return takesColour(stdout);
}

Progress terminalProgress(const QString& label) {
    if (!isTerminal(stderr))
        return {};
    struct Line {
        QElapsedTimer clock;
        qint64 nextUpdate = 400;
        ~Line() { eraseProgress(); }
    };
    const auto line = std::make_shared<Line>();
    line->clock.start();
    return {.listener = [line, text = printable(label).toUtf8()](double done) {
        if (line->clock.elapsed() < line->nextUpdate)
            return;
        line->nextUpdate = line->clock.elapsed() + 100;
        std::fprintf(stderr, "\r\x1b[K%s %d%%", text.constData(), static_cast<int>(done * 100));
    }};
}

} // namespace hitscope::cli
