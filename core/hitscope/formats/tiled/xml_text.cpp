#include <hitscope/formats/tiled/xml_text.h>

#include <hitscope/formats/export/engine_writers.h>

namespace hitscope::tiled {

Element parseXmlElements(const QByteArray& text) {
    static const QRegularExpression tag(
        R"(<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<(/?)([^\s/>!]+)((?:[^>"'/]++|"[^"]*+"|'[^']*+')*+)(/?)>)",
        QRegularExpression::DotMatchesEverythingOption);
    std::vector<Element> open(1);
    for (const QRegularExpressionMatch& match : tag.globalMatch(QString::fromLatin1(text))) {
        const bool closes = match.capturedLength(1) > 0;
        if (match.capturedLength(2) > 0 && !closes)
            open.push_back(
                {match.captured(2), match.captured(3), match.capturedStart(), match.capturedEnd()});
        if ((closes || match.capturedLength(4) > 0) && open.size() > 1) {
            open.back().end = match.capturedEnd();
            open[open.size() - 2].children.push_back(std::move(open.back()));
            open.pop_back();
        }
    }
    return open.front().children.empty() ? Element() : open.front().children.back();
}

QRegularExpressionMatchIterator matchAttributes(const Element& element) {
    static const QRegularExpression each(R"re(([^\s=]+)\s*=\s*(?|"([^"]*)"|'([^']*)'))re");
    return each.globalMatch(element.attributes);
}

Json makeProperty(const QString& name, const QString& type, const Json& value) {
    return {{"name", name}, {"type", type}, {"value", value}};
}

Json withObjectDefaults(const Json& object) {
    Json full{{"name", ""},  {"type", ""},    {"width", 0},
              {"height", 0}, {"rotation", 0}, {"visible", true}};
    full.update(object);
    return full;
}

QByteArray attributeText(const Json& value) {
    if (value.is_number())
        return numberText(value);
    if (!value.is_string())
        return QByteArray::fromStdString(value.dump());
    QByteArray text;
    for (const char32_t letter : QString::fromStdString(value).toHtmlEscaped().toStdU32String()) {
        const bool isAllowed = letter == '\t' || letter == '\n' || letter == '\r' ||
                               (letter >= ' ' && letter != 0xfffe && letter != 0xffff);
        const uint code = isAllowed ? uint{letter} : 0xfffdU;
        if (letter >= ' ' && letter <= '~')
            text += static_cast<char>(letter);
        else
            text += "&#" + QByteArray::number(code) + ';';
    }
    return text;
}

QByteArray toXml(const QByteArray& element, const Json& object, const QByteArray& indent,
                 const QByteArray& step) {
    QByteArray text = '<' + element;
    QByteArray inner;
    const auto addChild = [&](const QByteArray& name, const Json& child) {
        inner += '\n' + indent + step + toXml(name, child, indent + step, step);
    };
    for (const auto& [key, value] : object.items()) {
        if (key == "image") {
            addChild("image", {{"source", value},
                               {"width", object["imagewidth"]},
                               {"height", object["imageheight"]}});
        } else if (key == "polygon" || key == "polyline") {
            QByteArrayList points;
            for (const Json& point : value)
                points << numberText(point["x"]) + ',' + numberText(point["y"]);
            addChild(key.c_str(), {{"points", points.join(' ').toStdString()}});
        } else if (key == "properties") {
            addChild("properties", {{"propertys", value}});
        } else if (key == "ellipse" || value.is_object()) {
            addChild(key.c_str(), value.is_object() ? value : Json::object());
        } else if (value.is_array()) {
            // A list's key is the plural of its elements' name.
            for (const Json& item : value)
                addChild(QByteArray(key.c_str()).chopped(1), item);
        } else if (key != "imagewidth" && key != "imageheight") {
            text += ' ' + QByteArray(key.c_str()) + "=\"" + attributeText(value) + '"';
        }
    }
    return text + (inner.isEmpty() ? "/>" : '>' + inner + '\n' + indent + "</" + element + '>');
}

} // namespace hitscope::tiled
