#include <hitscope/formats/tiled/tile_shapes.h>

#include <hitscope/formats/level/level_builder.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/words.h>

#include <QtMath>

namespace hitscope::tiled {
namespace {

Ring objectPoints(const JsonField& list) {
    Ring points;
    for (const JsonField& point : list.items())
        points.push_back({lengthOr(point["x"]), lengthOr(point["y"])});
    return points;
}

/// From the object's own position.
HitShape uprightShape(const JsonField& object) {
    if (object["polygon"] || object["polyline"])
        return HitShape(objectPoints(object[object["polygon"] ? "polygon" : "polyline"]));
    const Vec2 size{lengthOr(object["width"]), lengthOr(object["height"])};
    const Vec2 low{std::min(size.x, 0.0), std::min(size.y, 0.0) - (object["gid"] ? size.y : 0)};
    const Vec2 high = low + Vec2{std::abs(size.x), std::abs(size.y)};
    const double radius = std::min(std::abs(size.x), std::abs(size.y)) / 2;
    const bool isEllipse = object["ellipse"].flagOr(false);
    if (object["capsule"].flagOr(false))
        return {HitShapeKind::Capsule,
                {low.x + radius, low.y + radius, high.x - radius, high.y - radius, radius}};
    if (isEllipse && size.x == size.y)
        return {HitShapeKind::Circle, {low.x + radius, low.y + radius, radius}};
    return {isEllipse ? HitShapeKind::Ellipse : HitShapeKind::Rect,
            {low.x, low.y, high.x - low.x, high.y - low.y}};
}

ShapeOrReason placeShape(const JsonField& object, const Affine& placing) {
    const bool hasPoints = object["polygon"] || object["polyline"];
    if (!hasPoints && object["text"])
        return QString("it is a text");
    if (!hasPoints && object["template"])
        return QString("it is made from a template");
    return transformed(uprightShape(object), placing);
}

/// XML has every value as text, with its type beside it.
QByteArray dataOfProperties(const JsonField& list) {
    Json::object_t data;
    for (const JsonField& property : list.isObject() ? std::vector<JsonField>() : list.items()) {
        const JsonField value = property["value"];
        const QString type = property["type"].textOr({});
        Json typed = value ? value.value() : Json();
        if (value.isText() && type == "bool")
            typed = value.text() == "true";
        else if (value.isText() && (type == "int" || type == "float") &&
                 std::isfinite(value.text().toDouble()))
            typed = value.text().toDouble();
        data.emplace_back(property["name"].textOr({}).toStdString(), std::move(typed));
    }
    QByteArray text;
    if (!data.empty())
        appendJson(text, std::move(data));
    return text;
}

} // namespace

Affine gridToTile(const JsonField& tileset, int tileHeight) {
    const JsonField grid = tileset["grid"];
    if (grid["orientation"].textOr({}) != "isometric")
        return {};
    const double width = grid["width"].number(1, limits::side);
    const double height = grid["height"].number(1, limits::side);
    return {
        {width / height / 2, 0.5}, {-width / height / 2, 0.5}, {width / 2, tileHeight - height}};
}

std::vector<TileObject> tileObjects(const JsonField& tileset, const JsonField& tile, int id,
                                    int tileHeight, OwnShapes& shapes) {
    const std::vector<JsonField> objects = tile["objectgroup"]["objects"].items();
    QStringList classes;
    QStringList titles;
    for (const JsonField& object : objects) {
        classes << object["type"].textOr(object["class"].textOr({}));
        titles << classes.back() + ' ' + object["name"].textOr({});
    }
    const std::vector<HitboxRole> roles = rolesOfNames(titles);
    const Affine grid = objects.empty() ? Affine() : gridToTile(tileset, tileHeight);
    std::vector<TileObject> all(objects.size());
    for (int index = 0; index < std::ssize(objects); ++index) {
        const JsonField& object = objects[index];
        // Tiled turns an object about its position, after it is projected.
        const Affine placing =
            Affine{.shift = grid({lengthOr(object["x"]), lengthOr(object["y"])})} *
            turning(qDegreesToRadians(lengthOr(object["rotation"]))) * Affine{grid.x, grid.y};
        const Ring line = objectPoints(object["polyline"]);
        if (!line.empty() && (line.size() < 4 || line.front() != line.back())) {
            std::ranges::transform(line, std::back_inserter(all[index].path), placing);
            continue;
        }
        if (object["point"].flagOr(false))
            continue;
        const qsizetype stated = roleWords().indexOf(classes[index]);
        if (const auto shape = shapes.shape(
                QString("shape %1 of tile %2").arg(index + 1).arg(id),
                [&] { return object.place(); }, [&] { return placeShape(object, placing); }))
            all[index].hitbox = {*shape, object["name"].textOr({}),
                                 stated >= 0 ? static_cast<HitboxRole>(stated) : roles[index],
                                 dataOfProperties(object["properties"])};
    }
    return all;
}

std::optional<bool> flagAmong(const JsonField& list, bool (*wanted)(const QString& name)) {
    std::vector<std::pair<QString, JsonField>> named;
    if (list.isObject())
        named = list.members();
    else
        for (const JsonField& property : list.items())
            named.emplace_back(property["name"].textOr({}), property["value"]);
    for (const auto& [name, value] : named) {
        const QString word = value.kind() == JsonField::Kind::Flag
                                 ? (value.flag() ? "true" : "false")
                             : value.isNumber() ? QString::number(value.number())
                             : value.isText()   ? value.text().trimmed().toLower()
                                                : "";
        if (const qsizetype index =
                QStringList{"false", "true", "0", "1", "no", "yes"}.indexOf(word);
            index >= 0 && wanted(name))
            return index % 2 == 1;
    }
    return std::nullopt;
}

} // namespace hitscope::tiled
