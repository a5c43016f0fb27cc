#pragma once

#include <QString>

#include <exception>
#include <vector>

namespace hitscope {

/// Of a problem with an input, a finding, or a fault in art. From `Error` on, a finding fails a
/// check without being asked to.
enum class Severity {
    /// Nothing to remark on, such as a pair that is clear.
    None,
    /// Worth seeing, and no fault: a hit that the game finds, or a pin that holds.
    Note,
    /// A fault that `--fail-on` can ask for, such as a missed hit or a leak.
    Warning,
    Error,
    /// The answer depends on something that could not be read.
    Undecided,
};

/// "note", "warning", …
const char* severityWord(Severity severity);

/// Something wrong with an input. `place` is a line or field within `file`; either may be empty.
struct Problem {
    Severity severity = Severity::Error;
    QString file{};
    QString place{};
    QString cause{};

    /// "file: place: cause"
    QString text() const;

    friend bool operator==(const Problem&, const Problem&) = default;
};

using Problems = std::vector<Problem>;

bool hasError(const Problems& problems);
void append(Problems& problems, const Problems& more);

/// Thrown when a file or a request cannot be used at all.
class InputError : public std::exception {
public:
    explicit InputError(Problem problem);
    InputError(QString file, QString place, QString cause);

    const Problem& problem() const { return problem_; }
    const char* what() const noexcept override { return what_.constData(); }

private:
    Problem problem_;
    QByteArray what_;
};

/// For a catch block: the exception that is being handled, of whatever type. It names `file` unless
/// it names its own.
Problem currentProblem(const QString& file = {});

} // namespace hitscope
