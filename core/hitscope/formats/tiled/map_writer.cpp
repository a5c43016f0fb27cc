#include <hitscope/formats/tiled/map_writer.h>

#include <hitscope/formats/level/level_import.h>
#include <hitscope/formats/tiled/map.h>
#include <hitscope/formats/tiled/tile_changes.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/io/files.h>
#include <hitscope/io/paths.h>

#include <QRegularExpression>

namespace hitscope::tiled {
namespace {

struct NextIds {
    int layer = 1;
    int object = 1;
};

void passUsedIds(const JsonField& group, NextIds& next) {
    const auto pass = [](int& id, const JsonField& used) {
        id = std::max(id, used.isNumber() ? static_cast<int>(std::clamp(used.number(), 0.0, 1e9)) + 1 : 1);
    };
    for (const JsonField& layer : group["layers"].items()) {
        pass(next.layer, layer["id"]);
        for (const JsonField& object : layer["objects"].items())
            pass(next.object, object["id"]);
        passUsedIds(layer, next);
    }
}

/// Tiled never gives an id twice, so its counters may be ahead of all that are in use.
NextIds nextIdsOf(const JsonField& map) {
    const auto counter = [&](const char* key) {
        const JsonField field = map[key];
        return static_cast<int>(std::clamp(field.isNumber() ? field.number()
                                           : field.isText() ? field.text().toDouble()
                                                            : 1,
                                           1.0, 1e9));
    };
    NextIds next{counter("nextlayerid"), counter("nextobjectid")};
    passUsedIds(map, next);
    return next;
}

Json objectOfFix(const Fix& fix, int id, const Geometry& geometry) {
    Ring points;
    for (const Vec2 point : fix.points)
        points.push_back(snapped(geometry.unproject(point), 1e6));
    const auto [low, high] = cornersOf(points);
    const bool isRectangle =
        !fix.thickness && points.size() == 4 && std::abs(signedArea(points)) == (high.x - low.x) * (high.y - low.y);
    const Vec2 position = isRectangle ? low : points.front();
    Json object{{"id", id}, {"name", fix.name}, {"x", position.x}, {"y", position.y}};
    if (fix.isDoor)
        object["type"] = "door";
    if (fix.thickness.value_or(wallThickness) != wallThickness)
        object["properties"] = Json::array({propertyOf(thicknessProperty, "float", *fix.thickness)});
    if (isRectangle)
        object.update({{"width", high.x - low.x}, {"height", high.y - low.y}});
    for (const Vec2 point : isRectangle ? Ring() : points)
        object[fix.thickness ? "polyline" : "polygon"].push_back(
            {{"x", snapped(point.x - position.x, 1e6)}, {"y", snapped(point.y - position.y, 1e6)}});
    return object;
}

Json layerOfFixes(const std::vector<Fix>& fixes, const Geometry& geometry, NextIds& next) {
    Json layer{
        {"id", next.layer++},
        {"name", fixesLayer()},
        {"properties", Json::array({propertyOf("blocksSight", "bool", true),
                                    propertyOf("collides", "bool", std::ranges::any_of(fixes, &Fix::collides))})}};
    for (const Fix& fix : fixes)
        layer["objects"].push_back(objectOfFix(fix, next.object++, geometry));
    return layer;
}

bool isRelativeReference(const QString& path) {
    static const QRegularExpression absolute(R"(^($|[/\\:]|[A-Za-z][\w+.-]*:))");
    return !path.contains(absolute);
}

/// Where the value of an attribute is written; nothing when the element lacks it.
std::optional<Splice> valueOf(const Element& element, const QString& attribute) {
    const qsizetype start = element.begin + 1 + element.name.size();
    for (const QRegularExpressionMatch& match : attributesOf(element))
        if (match.captured(1) == attribute)
            return Splice{start + match.capturedStart(2), start + match.capturedEnd(2), match.captured(2).toLatin1()};
    return std::nullopt;
}

void rebaseXml(const Element& element, const QByteArray& prefix, std::vector<Splice>& splices) {
    const bool isFileProperty =
        element.name == "property" && valueOf(element, "type").value_or(Splice{}).text == "file";
    const char* attribute = isFileProperty             ? "value"
                            : element.name == "object" ? "template"
                            : element.name == "export" ? "target"
                                                       : "source";
    if (const auto path = valueOf(element, attribute); path && isRelativeReference(path->text))
        splices.push_back({path->begin, path->begin, prefix});
    for (const Element& child : element.children)
        rebaseXml(child, prefix, splices);
}

void rebaseJson(Json& value, const QString& prefix) {
    if (!value.is_structured())
        return;
    const bool isFileProperty = value.is_object() && value.contains("type") && value["type"] == "file";
    for (auto member = value.begin(); member != value.end(); ++member) {
        const std::string key = value.is_object() ? member.key() : "";
        const bool isPath = key == "source" || key == "image" || key == "template" || key == "target" ||
                            (isFileProperty && key == "value");
        if (isPath && member->is_string() && isRelativeReference(QString::fromStdString(*member)))
            *member = prefix.toStdString() + member->get<std::string>();
        // What a property holds is the user's, whatever its keys are called.
        else if (key != "value" && (key != "properties" || member->is_array()))
            rebaseJson(*member, prefix);
    }
}

QByteArray xmlWithLayer(const QByteArray& text, const QString& path, const QString& prefix, const Json& layer,
                        NextIds next) {
    const Element map = rootOf(text);
    if (map.name != "map" || map.children.empty() || text.contains("<!ENTITY"))
        throw InputError(path, {}, "it is not written as Tiled writes a map; save it with Tiled first");
    std::vector<Splice> splices;
    if (!prefix.isEmpty())
        rebaseXml(map, attributeText(prefix).replace('\'', "&#39;"), splices);
    if (layer.is_null())
        return spliced(text, std::move(splices));
    for (const auto& [attribute, id] : {std::pair("nextlayerid", next.layer), {"nextobjectid", next.object}})
        if (const auto old = valueOf(map, attribute))
            splices.push_back({old->begin, old->end, QByteArray::number(id)});
    const qsizetype end = map.children.back().end;
    splices.push_back({end, end, "\n " + xmlOf("objectgroup", layer, " ")});
    return spliced(text, std::move(splices));
}

QByteArray jsonWithLayer(Json map, const QString& prefix, Json layer, NextIds next) {
    if (!prefix.isEmpty())
        rebaseJson(map, prefix);
    if (layer.is_null())
        return jsonDocument(map);
    // Tiled's JSON has no defaults.
    layer.update(
        {{"type", "objectgroup"}, {"draworder", "topdown"}, {"opacity", 1}, {"visible", true}, {"x", 0}, {"y", 0}});
    for (Json& object : layer["objects"])
        object = withObjectDefaults(object);
    map["layers"].push_back(std::move(layer));
    map["nextlayerid"] = next.layer;
    map["nextobjectid"] = next.object;
    return jsonDocument(map);
}

} // namespace

QByteArray withFixes(const QString& original, const QString& copy, const std::vector<Fix>& fixes) {
    const QByteArray text = readFile(original);
    Reading reading;
    const JsonFile file = parseDocument(text, original, reading);
    const JsonField map(file);
    NextIds next = nextIdsOf(map);
    const Json layer = fixes.empty() ? Json() : layerOfFixes(fixes, Geometry(map), next);
    const QString prefix = referenceTo(folderOf(original).absoluteFilePath("map"), folderOf(copy)).chopped(3);
    return looksLikeXml(text) ? xmlWithLayer(text, original, prefix, layer, next)
                              : jsonWithLayer(map.value(), prefix, layer, next);
}

} // namespace hitscope::tiled
