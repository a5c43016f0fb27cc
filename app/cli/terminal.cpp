#include "terminal.h"

#include "streams.h"

#include <hitscope/base/phrases.h>

#include <QElapsedTimer>

namespace hitscope::cli {
namespace {

bool takesColour(std::FILE* stream) {
    return takesEscapeCodes(stream) && qEnvironmentVariableIsEmpty("NO_COLOR");
}

void eraseProgress() {
    if (takesEscapeCodes(stderr))
        writeToStream(stderr, "\r\x1b[K");
}

} // namespace

void printResult(const QByteArray& bytes) {
    eraseProgress();
    if (!writeToStream(stdout, bytes)) {
        const QString cause = qt_error_string();
        throw InputError("standard output", {}, "it could not be written: " + cause);
    }
}

void printMessage(const QString& text) {
    eraseProgress();
    writeToStream(stderr, printable(text).toUtf8() + '\n');
}

void printProblem(const Problem& problem) {
    const bool isError = problem.severity == Severity::Error;
    eraseProgress();
    QByteArray label = isError ? "error:" : "warning:";
    if (takesColour(stderr))
        label = (isError ? "\x1b[1;31m" : "\x1b[1;33m") + label + "\x1b[0m";
    writeToStream(stderr, label + ' ' + printable(problem.text()).toUtf8() + '\n');
}

bool outputIsTerminal() {
    return isTerminal(stdout);
}

bool outputTakesColour() {
    return takesColour(stdout);
}

Progress terminalProgress(const QString& label) {
    if (!takesEscapeCodes(stderr))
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
        const QByteArray percent = QByteArray::number(static_cast<int>(done * 100));
        writeToStream(stderr, "\r\x1b[K" + text + ' ' + percent + '%');
    }};
}

} // namespace hitscope::cli
