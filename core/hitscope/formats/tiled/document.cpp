#include <hitscope/formats/tiled/document.h>

#include <hitscope/formats/format.h>
#include <hitscope/io/reader_limits.h>
#include <hitscope/io/xml_reader.h>
#include <hitscope/scene/phrases.h>

#include <QSet>

namespace hitscope::tiled {
namespace {

class TmxConverter {
public:
    TmxConverter(const QByteArray& bytes, const QString& path) : xml_(bytes, path) {}

    Json element() {
        const QString name = xml_.name().toString();
        const int depth = xml_.depth();
        const int line = xml_.line();
        Json::Object members = attributes(name == "property");
        if (const QString type = name == "layer" ? "tilelayer" : name; layerElements_.contains(name))
            members.emplace_back("type", here(type));
        while (xml_.nextChild(depth))
            addChild(members, name);
        Json object(std::move(members));
        object.setLine(line);
        return object;
    }

private:
    Json here(Json value) const {
        value.setLine(xml_.line());
        return value;
    }

    Json::Object attributes(bool allText = false) {
        Json::Object members;
        for (const QXmlStreamAttribute& attribute : xml_.attributes()) {
            const QString key = attribute.qualifiedName().toString();
            const QStringView text = attribute.value();
            bool isNumber = !allText && numeric_.contains(key);
            const double number = isNumber ? text.toDouble(&isNumber) : 0;
            count();
            members.emplace_back(key.toStdString(), here(isNumber && std::isfinite(number) ? Json(number)
                                                         : flags_.contains(key) ? Json(text != u"0" && text != u"false")
                                                                                : Json(text.toString())));
        }
        return members;
    }

    void count() {
        if (++values_ > limits::jsonValues)
            xml_.fail("it has more than the limit of " + counted(limits::jsonValues, "value"));
    }

    static void append(Json::Object& members, const std::string& key, Json item) {
        auto list = std::ranges::find_if(members, [&](const Json::Member& member) {
            return member.first == key && member.second.as<Json::Array>();
        });
        if (list == members.end()) {
            list = members.emplace(members.end(), key, Json::Array());
            list->second.setLine(item.line());
        }
        list->second.as<Json::Array>()->push_back(std::move(item));
    }

    void addChild(Json::Object& members, const QString& parent) {
        const QString name = xml_.name().toString();
        const std::string key = name.toStdString();
        const int depth = xml_.depth();
        if (parent == "template" || parent == "tile" ? name == "tileset" || name == "object" || name == "objectgroup"
                                                     : name == "tileoffset" || name == "text") {
            members.emplace_back(key, element());
        } else if (layerElements_.contains(name)) {
            append(members, "layers", element());
        } else if (name == "tileset" || name == "object" || name == "tile") {
            append(members, key + 's', element());
        } else if (name == "properties" || name == "animation") {
            while (xml_.nextChild(depth))
                append(members, key, element());
        } else if (name == "ellipse" || name == "point" || name == "capsule") {
            members.emplace_back(key, here(true));
        } else if (name == "polygon" || name == "polyline") {
            members.emplace_back(key, points());
        } else if (name == "image") {
            addImage(members);
        } else if (name == "data") {
            addData(members, true);
        }
    }

    Json points() {
        Json::Array all;
        for (const QString& pair :
             xml_.attributes().value("points").toString().simplified().split(' ', Qt::SkipEmptyParts)) {
            bool hasX = false;
            bool hasY = false;
            const Vec2 point{pair.section(',', 0, 0).toDouble(&hasX), pair.section(',', 1).toDouble(&hasY)};
            if (!hasX || !hasY || !std::isfinite(point.x + point.y))
                xml_.fail(inQuotes(pair) + " is not a point such as 3,4");
            if (std::ssize(all) >= limits::shapePoints)
                xml_.fail("it has more than the limit of " + counted(limits::shapePoints, "point"));
            values_ += 2;
            count();
            all.push_back(here(Json::Object{{"x", here(point.x)}, {"y", here(point.y)}}));
        }
        return here(std::move(all));
    }

    void addImage(Json::Object& members) {
        for (auto& [key, value] : attributes())
            if (key == "source" || key == "trans" || key == "width" || key == "height")
                members.emplace_back(key == "source"  ? "image"
                                     : key == "trans" ? "transparentcolor"
                                                      : "image" + key,
                                     std::move(value));
        for (const int depth = xml_.depth(); xml_.nextChild(depth);)
            if (!xml_.nextChild(depth + 1))
                members.emplace_back("imagedata", here(xml_.text()));
    }

    /// A <tile> for each cell becomes CSV, which costs a twentieth of the memory.
    void addData(Json::Object& members, bool mayHaveChunks) {
        std::ranges::move(attributes(), std::back_inserter(members));
        const int line = xml_.line();
        std::string cells;
        for (const int depth = xml_.depth(); xml_.nextChild(depth);) {
            if (xml_.name() == u"chunk" && mayHaveChunks) {
                Json chunk = here(Json::Object());
                addData(*chunk.as<Json::Object>(), false);
                append(members, "chunks", std::move(chunk));
            } else if (xml_.name() == u"tile") {
                xml_.leaveUncounted();
                const std::string gid = xml_.attributes().value("gid").toString().toStdString();
                cells += (gid.empty() ? "0" : gid) + ',';
            }
        }
        members.emplace_back("data", cells.empty() ? xml_.text().toStdString() : std::move(cells)).second.setLine(line);
    }

    XmlReader xml_;
    int values_ = 0;
    const QSet<QString> layerElements_{"layer", "objectgroup", "imagelayer", "group"};
    const QSet<QString> flags_{"visible", "infinite", "repeatx", "repeaty"};
    const QSet<QString> numeric_{
        "x",       "y",       "width",   "height",    "tilewidth", "tileheight", "hexsidelength",
        "id",      "gid",     "tileid",  "firstgid",  "margin",    "spacing",    "rotation",
        "opacity", "offsetx", "offsety", "parallaxx", "parallaxy", "duration"};
};

} // namespace

JsonFile parseDocument(const QByteArray& bytes, const QString& path) {
    return {path, looksLikeXml(bytes) ? TmxConverter(bytes, path).element() : parseJson(bytes, path)};
}

} // namespace hitscope::tiled
