#include <hitscope/io/json.h>
#include <hitscope/io/json_field.h>

#include <QLocale>

namespace hitscope {
namespace {

void appendString(QByteArray& text, const std::string& string) {
    // Setting up dump() costs more than a report's keys and ids do, and few of them need an escape.
    if (std::ranges::all_of(string,
                            [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }))
        text.append('"').append(string).append('"');
    else
        text.append(Json(string).dump());
}

} // namespace

// nlohmann's own layouts put all on one line without spaces or every number on its own, and write
// 10 as 10.0.
void appendJson(QByteArray& text, const Json& value) {
    const char* separator = "";
    if (value.is_structured()) {
        text += value.is_array() ? '[' : '{';
        for (auto item = value.begin(); item != value.end(); ++item) {
            text += separator;
            separator = ", ";
            if (value.is_object()) {
                appendString(text, item.key());
                text += ": ";
            }
            appendJson(text, *item);
        }
        text += value.is_array() ? ']' : '}';
    } else if (value.is_string()) {
        appendString(text, value.get_ref<const std::string&>());
    } else if (value.type() == Json::value_t::number_integer) {
        text.append(std::to_string(value.get<std::int64_t>()));
    } else if (value.is_binary()) {
        text += QByteArrayView(value.get_binary().data(), std::ssize(value.get_binary()));
    } else if (!value.is_number_float() || !std::isfinite(value.get<double>())) {
        text.append(value.dump());
    } else if (const double number = value;
               number == std::trunc(number) && std::abs(number) < 9e18) {
        text += QByteArray::number(static_cast<qlonglong>(number));
    } else {
        text += QByteArray::number(number, 'g', QLocale::FloatingPointShortest);
    }
}

Json withMembers(Json members, const QByteArray& more, const std::set<std::string>& taken,
                 const char* suffix) {
    if (more.isEmpty())
        return members;
    const JsonFile kept = parseJson(more, {});
    for (const auto& [key, value] : kept.root->get_ref<const Json::object_t&>())
        members.get_ref<Json::object_t&>().emplace_back(taken.contains(key) ? key + suffix : key,
                                                        value);
    return members;
}

void JsonDocumentWriter::beginMember(const std::string& key) {
    endArray();
    const bool isFirst = text_.size() == 1;
    text_ += isFirst ? "\n  " : ",\n  ";
    appendJson(text_, key);
    text_ += ": ";
}

void JsonDocumentWriter::endArray() {
    if (items_)
        text_ += *items_ == 0 ? "]" : "\n  ]";
    items_.reset();
}

void JsonDocumentWriter::add(const std::string& key, const Json& value) {
    if (value.is_array() && !value.empty() && value.front().is_object()) {
        beginArray(key);
        for (const Json& item : value)
            addItem(item);
    } else {
        beginMember(key);
        appendJson(text_, value);
    }
}

void JsonDocumentWriter::addMembers(const Json& object) {
    for (auto member = object.begin(); member != object.end(); ++member)
        add(member.key(), *member);
}

void JsonDocumentWriter::beginArray(const std::string& key) {
    beginMember(key);
    text_ += '[';
    items_ = 0;
}

void JsonDocumentWriter::addItem(const Json& item) {
    addWrittenItem({});
    appendJson(text_, item);
}

void JsonDocumentWriter::addWrittenItem(const QByteArray& item) {
    text_ += *items_ == 0 ? "\n    " : ",\n    ";
    text_ += item;
    ++*items_;
}

void JsonDocumentWriter::addItem(const Json& item, const std::string& list) {
    addWrittenItem("{");
    for (auto member = item.begin(); member != item.end(); ++member) {
        if (member != item.begin())
            text_ += ", ";
        appendString(text_, member.key());
        text_ += ": ";
        if (member.key() != list || member->empty()) {
            appendJson(text_, *member);
            continue;
        }
        const char* separator = "[\n      ";
        for (const Json& inner : *member) {
            text_ += separator;
            separator = ",\n      ";
            appendJson(text_, inner);
        }
        text_ += ']';
    }
    text_ += '}';
}

QByteArray JsonDocumentWriter::finish() {
    endArray();
    text_ += "\n}\n";
    return std::move(text_);
}

QByteArray jsonDocument(const Json& object) {
    JsonDocumentWriter writer;
    writer.addMembers(object);
    return writer.finish();
}

} // namespace hitscope
