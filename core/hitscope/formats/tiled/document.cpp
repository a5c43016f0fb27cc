#include <hitscope/formats/tiled/tileset.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/io/xml_reader.h>

#include <QSet>

namespace hitscope::tiled {
namespace {

class TmxConverter {
public:
    TmxConverter(const QByteArray& bytes, const QString& path) : xml_(bytes, path) {}

    Json element() {
        const QString name = xml_.name().toString();
        const int depth = xml_.depth();
        Json object = attributes(name == "property");
        if (layerElements_.contains(name))
            object["type"] = name == "layer" ? "tilelayer" : name;
        while (xml_.nextChild(depth))
            addChild(object, name);
        // A multi-line value is stored as the element's text, not as an attribute.
        if (name == "property" && !object.contains("value") && !object.contains("properties"))
            object["value"] = xml_.text();
        return object;
    }

private:
    Json attributes(bool allText = false) {
        Json object{{"@", xml_.line()}};
        for (const QXmlStreamAttribute& attribute : xml_.attributes()) {
            const QString key = attribute.qualifiedName().toString();
            const QStringView text = attribute.value();
            count();
            // XML repeats no attribute, so this need not search for one.
            object.get_ref<Json::object_t&>().emplace_back(key.toStdString(),
                                                           parseAttribute(key, text, allText));
        }
        return object;
    }

    Json parseAttribute(const QString& key, QStringView text, bool allText) const {
        if (!allText && numeric_.contains(key)) {
            bool isNumber = false;
            const double number = text.toDouble(&isNumber);
            if (isNumber && std::isfinite(number))
                return Json(number);
        }
        if (flags_.contains(key))
            return Json(text != u"0" && text != u"false");
        return Json(text.toString());
    }

    void count() {
        ++values_;
        if (values_ > limits::jsonValues)
            xml_.fail("it has more than the limit of " + counted(limits::jsonValues, "value"));
    }

    static void append(Json& object, const std::string& key, Json item) {
        Json& list = object[key];
        if (!list.is_array())
            list = Json::array();
        list.push_back(std::move(item));
    }

    /// Whether Tiled's JSON holds this child as one object, and not as an item of a list.
    static bool isSingleChild(const QString& parent, const QString& name) {
        if (parent == "template" || parent == "tile")
            return name == "tileset" || name == "object" || name == "objectgroup";
        return name == "tileoffset" || name == "text" || name == "grid";
    }

    void addChild(Json& object, const QString& parent) {
        const QString name = xml_.name().toString();
        const std::string key = name.toStdString();
        const int depth = xml_.depth();
        if (isSingleChild(parent, name)) {
            object[key] = element();
        } else if (layerElements_.contains(name)) {
            append(object, "layers", element());
        } else if (name == "tileset" || name == "object" || name == "tile") {
            append(object, key + 's', element());
        } else if (name == "properties" || name == "animation") {
            while (xml_.nextChild(depth))
                append(object, key, element());
        } else if (name == "ellipse" || name == "point" || name == "capsule") {
            object[key] = true;
        } else if (name == "polygon" || name == "polyline") {
            object[key] = points();
        } else if (name == "image") {
            addImage(object);
        } else if (name == "data") {
            addData(object, true);
        }
    }

    Json points() {
        Json all = Json::array();
        for (const QString& pair : xml_.attributes().value("points").toString().simplified().split(
                 ' ', Qt::SkipEmptyParts)) {
            bool hasX = false;
            bool hasY = false;
            const Vec2 point{pair.section(',', 0, 0).toDouble(&hasX),
                             pair.section(',', 1).toDouble(&hasY)};
            if (!hasX || !hasY || !std::isfinite(point.x + point.y))
                xml_.fail(inQuotes(pair) + " is not a point such as 3,4");
            if (all.size() >= limits::shapePoints)
                xml_.fail("it has more than the limit of " + counted(limits::shapePoints, "point"));
            values_ += 2;
            count();
            all.push_back({{"x", point.x}, {"y", point.y}});
        }
        return all;
    }

    void addImage(Json& object) {
        const Json image = attributes();
        for (const auto& [attribute, key] : {std::pair("source", "image"),
                                             {"trans", "transparentcolor"},
                                             {"width", "imagewidth"},
                                             {"height", "imageheight"}})
            if (image.contains(attribute))
                object[key] = image[attribute];
        for (const int depth = xml_.depth(); xml_.nextChild(depth);)
            if (!xml_.nextChild(depth + 1))
                object["imagedata"] = xml_.text();
    }

    /// A <tile> for each cell becomes CSV, which costs a twentieth of the memory.
    void addData(Json& object, bool mayHaveChunks) {
        const Json data = attributes();
        for (const char* key : {"encoding", "compression", "x", "y", "width", "height"})
            if (data.contains(key))
                object[key] = data[key];
        object["@data"] = xml_.line();
        object["data"] = nullptr;
        std::string cells;
        for (const int depth = xml_.depth(); xml_.nextChild(depth);) {
            if (xml_.name() == u"chunk" && mayHaveChunks) {
                Json chunk{{"@", xml_.line()}};
                addData(chunk, false);
                append(object, "chunks", std::move(chunk));
            } else if (xml_.name() == u"tile") {
                xml_.leaveUncounted();
                const std::string gid = xml_.attributes().value("gid").toString().toStdString();
                cells += (gid.empty() ? "0" : gid) + ',';
            }
        }
        object["data"] = cells.empty() ? xml_.text().toStdString() : std::move(cells);
    }

    XmlReader xml_;
    int values_ = 0;
    const QSet<QString> layerElements_{"layer", "objectgroup", "imagelayer", "group"};
    const QSet<QString> flags_{"visible", "infinite", "repeatx", "repeaty"};
    const QSet<QString> numeric_{
        "x",       "y",        "width",   "height",    "tilewidth", "tileheight", "hexsidelength",
        "id",      "gid",      "tileid",  "firstgid",  "margin",    "spacing",    "rotation",
        "opacity", "offsetx",  "offsety", "parallaxx", "parallaxy", "duration",   "skewx",
        "skewy",   "tilecount"};
};

} // namespace

JsonFile parseDocument(const QByteArray& bytes, const QString& path, ReadContext& reading) {
    return looksLikeXml(bytes)
               ? JsonFile{path, std::make_shared<const Json>(TmxConverter(bytes, path).element())}
               : reading.json(bytes, path);
}

} // namespace hitscope::tiled
