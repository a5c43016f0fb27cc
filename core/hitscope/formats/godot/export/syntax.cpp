#include <hitscope/formats/godot/export/syntax.h>

#include <hitscope/formats/export/engine_writers.h>

#include <QRegularExpression>

namespace hitscope::godot {

QString sanitiseNodeName(const QString& wanted, const QString& fallback) {
    static const QRegularExpression refused(R"([.:@/"%,\[\]\\\x00-\x1f])");
    const QString name = wanted.left(100).replace(refused, "_").trimmed();
    return name.isEmpty() ? fallback : name;
}

QByteArray quoteText(const QString& text) {
    QByteArray escaped;
    for (const char letter : text.toUtf8())
        if (letter == '"' || letter == '\\')
            escaped.append('\\').append(letter);
        else if (static_cast<unsigned char>(letter) < ' ')
            escaped += "\\u00" + QByteArray(1, letter).toHex();
        else
            escaped += letter;
    return '"' + escaped + '"';
}

QByteArray Syntax::call(const QByteArray& name, const QByteArrayList& arguments) const {
    return name + (godot == 3 ? "( " : "(") + arguments.join(", ") + (godot == 3 ? " )" : ")");
}

QByteArray Syntax::numbers(const QByteArray& name, const std::vector<double>& values) const {
    QByteArrayList texts;
    std::ranges::transform(values, std::back_inserter(texts), numberText);
    return call(name, texts);
}

QByteArray Syntax::list(const QByteArrayList& items) const {
    return godot == 3 ? "[ " + items.join(", ") + " ]" : '[' + items.join(", ") + ']';
}

QByteArray Syntax::points(const Ring& ring) const {
    std::vector<double> values;
    for (const Vec2 point : ring)
        values.insert(values.end(), {point.x, point.y});
    return numbers(godot == 3 ? "PoolVector2Array" : "PackedVector2Array", values);
}

QByteArray Syntax::real(double number) {
    const QByteArray text = numberText(number);
    return text.contains('.') ? text : text + ".0";
}

QByteArray Syntax::value(const Value& read) const {
    QByteArrayList items;
    std::ranges::transform(read.numbers, std::back_inserter(items), numberText);
    for (const Value& item : read.items)
        items << value(item);
    switch (read.kind) {
    case Value::Kind::Null:
        return "null";
    case Value::Kind::Flag:
        return read.number != 0 ? "true" : "false";
    case Value::Kind::Number:
        return real(read.number);
    case Value::Kind::Text:
        return quoteText(read.text);
    case Value::Kind::List:
        return list(items);
    case Value::Kind::Call:
        return call(read.text.toUtf8(), items);
    case Value::Kind::Dictionary:
        break;
    }
    QByteArrayList entries;
    for (qsizetype index = 0; index + 1 < items.size(); index += 2)
        entries << items[index] + ": " + items[index + 1];
    return "{\n" + entries.join(",\n") + "\n}";
}

QByteArray Syntax::subResourceHeading(const QByteArray& type, const QString& word) const {
    return "[sub_resource type=\"" + type + "\" id=" + id(word) + "]\n";
}

QByteArray Syntax::nodeHeading(const QString& name, const QByteArray& type, const QString& parent) {
    return "[node name=" + quoteText(name) + " type=\"" + type + '"' +
           (parent.isEmpty() ? QByteArray() : " parent=" + quoteText(parent)) + "]\n";
}

} // namespace hitscope::godot
