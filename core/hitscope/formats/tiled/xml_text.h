#pragma once

#include <hitscope/io/json.h>

#include <QRegularExpression>

/// Finding and writing Tiled's XML as bytes, so that a copy changes nothing else.
namespace hitscope::tiled {

/// Where an element is written.
struct Element {
    QString name{};
    QString attributes{};
    qsizetype begin = 0;
    /// After its start tag, and after all of it.
    qsizetype inside = 0;
    qsizetype end = 0;
    std::vector<Element> children{};

    bool isSelfClosed() const { return inside == end; }
    std::vector<const Element*> all(const char* wanted) const {
        std::vector<const Element*> found;
        for (const Element& child : children)
            if (child.name == wanted)
                found.push_back(&child);
        return found;
    }
};

/// Parses well-formed XML into elements with byte offsets. QXmlStreamReader cannot give those: it
/// counts characters and reads ahead.
Element parseXmlElements(const QByteArray& text);

/// Its attributes, each with its name as the first capture and its value as the second.
QRegularExpressionMatchIterator matchAttributes(const Element& element);

Json makeProperty(const QString& name, const QString& type, const Json& value);
/// With the keys for which Tiled's JSON reader has no defaults.
Json withObjectDefaults(const Json& object);

/// Escapes the value to pure ASCII, which is valid in any encoding that the file may declare.
QByteArray attributeText(const Json& value);
/// The XML of a tileset, a layer, a tile or an object that is given as JSON, with an element on
/// each line.
QByteArray toXml(const QByteArray& element, const Json& object, const QByteArray& indent,
                 const QByteArray& step = " ");

} // namespace hitscope::tiled
