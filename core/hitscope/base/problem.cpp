#include <hitscope/base/problem.h>

#include <QStringList>

#include <algorithm>
#include <array>

namespace hitscope {

const char* severityWord(Severity severity) {
    constexpr std::array words{"none", "note", "warning", "error", "undecided"};
    return words.at(static_cast<std::size_t>(severity));
}

QString Problem::text() const {
    QStringList parts{file, place, cause};
    parts.removeAll(QString());
    return parts.join(": ");
}

bool hasError(const Problems& problems) {
    return std::ranges::any_of(problems,
                               [](const Problem& p) { return p.severity == Severity::Error; });
}

void append(Problems& problems, const Problems& more) {
    problems.insert(problems.end(), more.begin(), more.end());
}

InputError::InputError(Problem problem)
    : problem_(std::move(problem)), what_(problem_.text().toUtf8()) {}

InputError::InputError(QString file, QString place, QString cause)
    : InputError(Problem{Severity::Error, std::move(file), std::move(place), std::move(cause)}) {}

Problem currentProblem(const QString& file) {
    Problem problem;
    try {
        throw;
    } catch (const InputError& error) {
        problem = error.problem();
    } catch (const std::bad_alloc&) {
        problem.cause = "there is not enough memory for this";
    } catch (const std::exception& error) {
        problem.cause = "it could not be processed: " + QString::fromUtf8(error.what());
    } catch (...) {
        problem.cause = "it could not be processed, for an unknown reason";
    }
    if (problem.file.isEmpty())
        problem.file = file;
    return problem;
}

} // namespace hitscope
