#include <hitscope/io/json_field.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>

namespace hitscope {
namespace {

/// Depth-first search for one value, in the file's order. It records the path to it and how many
/// values come before it.
struct JsonSearch {
    const Json* target;
    std::size_t valuesBefore = 0;
    QString path{};
    /// As a tree made of XML states it.
    int line = 0;

    bool searchFrom(const Json& from) {
        if (&from == target) {
            noteLine(from, "@");
            return true;
        }
        ++valuesBefore;
        for (auto item = from.begin(); from.is_structured() && item != from.end(); ++item)
            if (searchFrom(*item)) {
                path.prepend(from.is_array() ? QString("[%1]").arg(item - from.begin())
                                             : '.' + QString::fromStdString(item.key()));
                noteLine(from, from.is_object() ? '@' + item.key() : "@");
                noteLine(from, "@");
                return true;
            }
        return false;
    }

    void noteLine(const Json& object, const std::string& key) {
        if (line == 0 && object.contains(key) && object[key].is_number_integer())
            line = object[key];
    }
};

QString describeJsonValue(const Json& value) {
    if (value.is_structured())
        return value.is_array() ? "a list" : "an object";
    if (value.is_string())
        return "the text " + inQuotes(QString::fromStdString(value));
    QByteArray written;
    appendJson(written, value);
    return written.left(200);
}

QString formatLimit(double limit) {
    return limit == std::trunc(limit) && std::abs(limit) < 1e15
               ? grouped(static_cast<std::int64_t>(limit))
               : decimal(limit, 6);
}

} // namespace

JsonField::Kind JsonField::kind() const {
    if (value_ == nullptr)
        return Kind::Absent;
    if (value_->is_null())
        return Kind::Null;
    if (value_->is_boolean())
        return Kind::Flag;
    if (value_->is_string())
        return Kind::Text;
    if (value_->is_array())
        return Kind::List;
    if (value_->is_object())
        return Kind::Object;
    return Kind::Number;
}

const Json& JsonField::required(Kind wanted, const char* words) const {
    if (value_ == nullptr)
        fail(QString("this is missing; it must be %1").arg(words));
    if (kind() != wanted)
        fail(QString("this must be %1, not %2").arg(words, describeJsonValue(*value_)));
    return *value_;
}

JsonField JsonField::operator[](std::string_view key) const {
    if (value_ == nullptr)
        return *this;
    JsonField found(file_, nullptr);
    found.parent_ = value_;
    found.key_ = key;
    bool isRepeated = false;
    // Of repeated keys the last counts, as in JavaScript and Python.
    if (*this)
        for (const auto& [name, member] :
             required(Kind::Object, "an object").get_ref<const Json::object_t&>())
            if (name == key) {
                isRepeated = found.value_ != nullptr;
                found.value_ = &member;
            }
    constexpr std::size_t mostWarnings = 100;
    if (isRepeated && file_->warn && file_->repeats.size() < mostWarnings &&
        file_->repeats.insert(found.value_).second)
        file_->warn(
            found.warning("the key " + inQuotes(QString::fromUtf8(key)) +
                          " is repeated, and only its last value counts; delete the others"));
    return found;
}

std::vector<JsonField> JsonField::all(std::string_view key) const {
    std::vector<JsonField> fields;
    if (*this)
        for (const auto& member :
             required(Kind::Object, "an object").get_ref<const Json::object_t&>())
            if (member.first == key)
                fields.push_back({file_, &member.second});
    return fields;
}

std::vector<JsonField> JsonField::items() const {
    std::vector<JsonField> fields;
    if (*this)
        for (const Json& item : required(Kind::List, "a list"))
            fields.push_back({file_, &item});
    return fields;
}

std::vector<std::pair<QString, JsonField>> JsonField::members() const {
    std::vector<std::pair<QString, JsonField>> fields;
    if (*this)
        for (const auto& [key, member] :
             required(Kind::Object, "an object").get_ref<const Json::object_t&>())
            fields.emplace_back(QString::fromStdString(key), JsonField(file_, &member));
    return fields;
}

const std::string& JsonField::utf8() const {
    return required(Kind::Text, "text in quotes").get_ref<const std::string&>();
}

bool JsonField::flag() const {
    return required(Kind::Flag, "true or false");
}

double JsonField::number() const {
    const Json& found = required(Kind::Number, "a number");
    if (!found.is_binary())
        return found.get<double>();
    // The parser has kept this number as its text.
    return QByteArrayView(found.get_binary().data(), std::ssize(found.get_binary())).toDouble();
}

double JsonField::number(double least, double most) const {
    const double found = number();
    if (found < least || found > most)
        fail(QString("%1 is outside the limit of %2 to %3")
                 .arg(describeJsonValue(found), formatLimit(least), formatLimit(most)));
    return found;
}

int JsonField::integer(int least, int most) const {
    const double found = number(least, most);
    if (found != std::trunc(found))
        fail("this must be a whole number, not " + describeJsonValue(found));
    return static_cast<int>(found);
}

Vec2 JsonField::point(double limit) const {
    if (kind() != Kind::List || value().size() != 2)
        fail("this must be a list of two: [x, y]");
    const std::vector<JsonField> pair = items();
    return {pair[0].number(-limit, limit), pair[1].number(-limit, limit)};
}

int JsonField::choice(const QStringList& choices) const {
    const qsizetype index = choices.indexOf(text());
    if (index < 0)
        fail(inQuotes(text()) + " is not one of " + choices.join(", ") +
             didYouMean(text(), choices));
    return static_cast<int>(index);
}

QString JsonField::place() const {
    JsonSearch search{value_ != nullptr ? value_ : parent_};
    search.searchFrom(*file_->root);
    const QString path =
        value_ != nullptr ? search.path : search.path + '.' + QString::fromUtf8(key_);
    QString line = QString("line %1").arg(file_->lines.empty() ? search.line
                                                               : file_->lines[search.valuesBefore]);
    if (path.isEmpty())
        return line;
    return line + ", " + path.mid(path.startsWith('.') ? 1 : 0);
}

std::vector<int> JsonField::itemLines() const {
    const Json& list = required(Kind::List, "a list");
    JsonSearch search{&list};
    search.searchFrom(*file_->root);
    ++search.valuesBefore;
    std::vector<int> lines;
    for (const Json& item : list) {
        lines.push_back(file_->lines[search.valuesBefore]);
        // This search never finds the list, so it just counts all the values in the item.
        search.searchFrom(item);
    }
    return lines;
}

void JsonField::fail(const QString& cause) const {
    throw InputError(file(), place(), cause);
}

} // namespace hitscope
