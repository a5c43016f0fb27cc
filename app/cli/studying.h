#pragma once

#include "invocation.h"

#include <hitscope/report/report.h>

/// What the commands of the studies share.
namespace hitscope::cli {

/// A study in each format. Only the one that is asked for is made.
struct StudyOutput {
    std::function<QStringList()> lines;
    std::function<QByteArray()> json;
    std::function<StudySection()> section;
};

/// In the format that --format names, or else the extension of --output.
void deliverStudy(const Invocation& invocation, const StudyOutput& output);

/// Columns padded to line up, after a blank line.
QStringList tableLines(const std::vector<QStringList>& rows, Qt::Alignment alignment);

/// Names the scene file in an error that names none.
template <typename Study>
auto studyOf(const QString& file, const Study& study) {
    try {
        return study();
    } catch (const InputError& error) {
        const Problem& problem = error.problem();
        throw InputError(problem.file.isEmpty() ? file : problem.file, problem.place, problem.cause);
    }
}

} // namespace hitscope::cli
