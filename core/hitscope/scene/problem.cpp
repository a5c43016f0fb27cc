#include <hitscope/scene/problem.h>

#include <QStringList>

#include <algorithm>

namespace hitscope {

QString Problem::text() const {
    QStringList parts{file, place, cause};
    parts.removeAll(QString());
    return parts.join(": ");
}

bool hasError(const Problems& problems) {
    return std::ranges::any_of(problems, [](const Problem& p) { return p.severity == Severity::Error; });
}

InputError::InputError(Problem problem) : problem_(std::move(problem)), what_(problem_.text().toUtf8()) {}

InputError::InputError(QString file, QString place, QString cause)
    : InputError(Problem{Severity::Error, std::move(file), std::move(place), std::move(cause)}) {}

} // namespace hitscope
