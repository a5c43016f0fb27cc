#include <hitscope/io/json.h>

#include <QLocale>

namespace hitscope {
namespace {

void appendString(QByteArray& text, const std::string& value) {
    text += '"';
    for (const char letter : value) {
        if (letter == '"' || letter == '\\')
            text += '\\';
        if (static_cast<unsigned char>(letter) < ' ' || letter == 0x7f)
            text += "\\u" + QByteArray::number(letter, 16).rightJustified(4, '0');
        else
            text += letter;
    }
    text += '"';
}

void appendNumber(QByteArray& text, double number) {
    if (!std::isfinite(number))
        text += "null";
    else if (number == std::trunc(number) && std::abs(number) < 9e18)
        text += QByteArray::number(static_cast<qlonglong>(number));
    else
        text += QByteArray::number(number, 'g', QLocale::FloatingPointShortest);
}

} // namespace

void appendJson(QByteArray& text, const Json& value) {
    const char* separator = "";
    if (const auto* flag = value.as<bool>()) {
        text += *flag ? "true" : "false";
    } else if (const auto* number = value.as<double>()) {
        appendNumber(text, *number);
    } else if (const auto* string = value.as<std::string>()) {
        appendString(text, *string);
    } else if (const auto* items = value.as<Json::Array>()) {
        text += '[';
        for (const Json& item : *items)
            appendJson(text += std::exchange(separator, ", "), item);
        text += ']';
    } else if (const auto* members = value.as<Json::Object>()) {
        text += '{';
        for (const auto& [key, member] : *members) {
            appendString(text += std::exchange(separator, ", "), key);
            appendJson(text += ": ", member);
        }
        text += '}';
    } else {
        text += "null";
    }
}

void JsonDocumentWriter::beginMember(const std::string& key) {
    endArray();
    appendString(text_ += text_.size() == 1 ? "\n  " : ",\n  ", key);
    text_ += ": ";
}

void JsonDocumentWriter::endArray() {
    if (items_)
        text_ += *items_ == 0 ? "]" : "\n  ]";
    items_.reset();
}

void JsonDocumentWriter::add(const std::string& key, const Json& value) {
    if (const auto* items = value.as<Json::Array>();
        items != nullptr && !items->empty() && items->front().as<Json::Object>()) {
        beginArray(key);
        for (const Json& item : *items)
            addItem(item);
    } else {
        beginMember(key);
        appendJson(text_, value);
    }
}

void JsonDocumentWriter::beginArray(const std::string& key) {
    beginMember(key);
    text_ += '[';
    items_ = 0;
}

void JsonDocumentWriter::addItem(const Json& item) {
    appendJson(text_ += (*items_)++ == 0 ? "\n    " : ",\n    ", item);
}

QByteArray JsonDocumentWriter::finish() {
    endArray();
    return std::move(text_ += "\n}\n");
}

QByteArray jsonDocument(const Json::Object& members) {
    JsonDocumentWriter writer;
    for (const auto& [key, value] : members)
        writer.add(key, value);
    return writer.finish();
}

} // namespace hitscope
