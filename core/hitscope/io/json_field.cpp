#include <hitscope/io/json_field.h>

#include <hitscope/scene/phrases.h>

namespace hitscope {
namespace {

std::optional<QString> pathTo(const Json& from, const Json* target) {
    if (&from == target)
        return QString();
    if (const auto* items = from.as<Json::Array>()) {
        // Values are in the order of their lines, so those that end before the target's line can be passed over.
        auto item = std::ranges::lower_bound(*items, target->line(), {}, &Json::line);
        for (item -= item == items->begin() ? 0 : 1; item != items->end() && item->line() <= target->line(); ++item)
            if (const auto rest = pathTo(*item, target))
                return QString("[%1]").arg(item - items->begin()) + *rest;
    } else if (const auto* members = from.as<Json::Object>()) {
        for (const auto& [key, member] : *members)
            if (const auto rest = pathTo(member, target))
                return '.' + QString::fromStdString(key) + *rest;
    }
    return std::nullopt;
}

QString shownValue(const Json& value) {
    if (value.as<Json::Array>() != nullptr)
        return "a list";
    if (value.as<Json::Object>() != nullptr)
        return "an object";
    if (const auto* text = value.as<std::string>())
        return "the text " + inQuotes(QString::fromStdString(*text));
    QByteArray written;
    appendJson(written, value);
    return written;
}

QString limitText(double limit) {
    return limit == std::trunc(limit) && std::abs(limit) < 1e15 ? grouped(static_cast<std::int64_t>(limit))
                                                                : decimal(limit, 6);
}

} // namespace

template <typename T>
const T& JsonField::required(const char* kind) const {
    if (value_ == nullptr)
        fail(QString("this is missing; it must be %1").arg(kind));
    if (!is<T>())
        fail(QString("this must be %1, not %2").arg(kind, shownValue(*value_)));
    return *value_->as<T>();
}

JsonField JsonField::operator[](std::string_view key) const {
    if (value_ == nullptr)
        return *this;
    if (*this) {
        const auto& all = required<Json::Object>("an object");
        // Of repeated keys the last counts, as in JavaScript and Python.
        const auto found =
            std::find_if(all.rbegin(), all.rend(), [&](const Json::Member& member) { return member.first == key; });
        if (found != all.rend())
            return {file_, &found->second};
    }
    JsonField absent(file_, nullptr);
    absent.parent_ = value_;
    absent.key_ = key;
    return absent;
}

std::vector<JsonField> JsonField::items() const {
    std::vector<JsonField> fields;
    if (*this)
        for (const Json& item : required<Json::Array>("a list"))
            fields.push_back({file_, &item});
    return fields;
}

std::vector<std::pair<QString, JsonField>> JsonField::members() const {
    std::vector<std::pair<QString, JsonField>> fields;
    if (*this)
        for (const auto& [key, member] : required<Json::Object>("an object"))
            fields.emplace_back(QString::fromStdString(key), JsonField(file_, &member));
    return fields;
}

QString JsonField::text() const {
    return QString::fromStdString(required<std::string>("text in quotes"));
}

bool JsonField::flag() const {
    return required<bool>("true or false");
}

double JsonField::number() const {
    return required<double>("a number");
}

double JsonField::number(double least, double most) const {
    const double found = number();
    if (found < least || found > most)
        fail(QString("%1 is outside the limit of %2 to %3").arg(shownValue(found), limitText(least), limitText(most)));
    return found;
}

int JsonField::integer(int least, int most) const {
    const double found = number(least, most);
    if (found != std::trunc(found))
        fail("this must be a whole number, not " + shownValue(found));
    return static_cast<int>(found);
}

int JsonField::choice(const QStringList& choices) const {
    const qsizetype index = choices.indexOf(text());
    if (index < 0)
        fail(inQuotes(text()) + " is not one of " + choices.join(", ") + didYouMean(text(), choices));
    return static_cast<int>(index);
}

QString JsonField::place() const {
    const Json* nearest = value_ != nullptr ? value_ : parent_;
    QString path = pathTo(file_->root, nearest).value_or(QString());
    if (value_ == nullptr)
        path += '.' + QString::fromUtf8(key_.data(), static_cast<qsizetype>(key_.size()));
    const QString line = QString("line %1").arg(nearest->line());
    return path.isEmpty() ? line : line + ", " + path.mid(path.startsWith('.') ? 1 : 0);
}

void JsonField::fail(const QString& cause) const {
    throw InputError(file(), place(), cause);
}

} // namespace hitscope
