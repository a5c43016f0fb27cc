#include <hitscope/formats/godot/syntax.h>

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

QByteArray Syntax::subResourceHeading(const QByteArray& type, const QString& word) const {
    return "[sub_resource type=\"" + type + "\" id=" + id(word) + "]\n";
}

QByteArray Syntax::nodeHeading(const QString& name, const QByteArray& type, const QString& parent) {
    return "[node name=" + quoteText(name) + " type=\"" + type + '"' +
           (parent.isEmpty() ? QByteArray() : " parent=" + quoteText(parent)) + "]\n";
}

} // namespace hitscope::godot
