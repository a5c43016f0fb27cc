#pragma once

#include <hitscope/base/problem.h>
#include <hitscope/base/progress.h>

namespace hitscope::cli {

/// Throws InputError when standard output cannot take it all.
void printResult(const QByteArray& bytes);
/// On standard error, with control codes spelled out.
void printProblem(const Problem& problem);
void printMessage(const QString& text);

bool outputIsTerminal();
bool outputTakesColour();

/// Shows a percentage on standard error, only on a terminal and once the job has taken a moment.
Progress terminalProgress(const QString& label);

} // namespace hitscope::cli
