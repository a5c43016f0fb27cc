#include <hitscope/studies/options.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/base/problem.h>

namespace hitscope {

void Options::refuse(const QString& option, const QString& cause) {
    throw InputError({}, "--" + option, cause);
}

std::optional<int> Options::integer(const QString& option, int least, int most) const {
    if (!has(option))
        return std::nullopt;
    bool isNumber = false;
    const int value = text(option).toInt(&isNumber);
    if (!isNumber || value < least || value > most)
        refuse(option, QString("%1 is not a whole number within the limit of %2 to %3")
                           .arg(inQuotes(text(option)), grouped(least), grouped(most)));
    return value;
}

std::optional<double> Options::number(const QString& option) const {
    return has(option) ? std::optional(numbers(option, 1).front()) : std::nullopt;
}

std::vector<double> Options::numbers(const QString& option, int count) const {
    std::vector<double> values;
    if (!has(option))
        return values;
    const QStringList parts = text(option).split(',');
    for (const QString& part : parts) {
        bool isNumber = false;
        values.push_back(part.toDouble(&isNumber));
        if (!isNumber || parts.size() != count) {
            const QString cause =
                count == 1 ? " is not a number"
                           : QString(" is not %1 numbers with commas between").arg(count);
            refuse(option, inQuotes(text(option)) + cause);
        }
        if (!(std::abs(values.back()) <= limits::coordinate))
            refuse(option,
                   inQuotes(part) + " is past the limit of ±" + grouped(limits::coordinate));
    }
    return values;
}

std::vector<int> Options::integers(const QString& option, int count) const {
    std::vector<int> values;
    for (const double value : numbers(option, count)) {
        if (value != std::trunc(value))
            refuse(option, decimal(value, 6) + " is not a whole number");
        values.push_back(static_cast<int>(value));
    }
    return values;
}

int Options::choice(const QString& option, const QString& value, const QStringList& allowed) {
    if (!allowed.contains(value))
        refuse(option, inQuotes(value) + " is not one of " + allowed.join(", ") +
                           didYouMean(value, allowed));
    return static_cast<int>(allowed.indexOf(value));
}

QStringList Options::choices(const QString& option, const QStringList& allowed) const {
    const QStringList values = has(option) ? texts(option).join(',').split(',') : QStringList();
    for (const QString& value : values)
        choice(option, value, allowed);
    return values;
}

} // namespace hitscope
