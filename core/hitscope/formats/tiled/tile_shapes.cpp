#include <hitscope/formats/tiled/tile_shapes.h>

#include <hitscope/formats/level/level_builder.h>
#include <hitscope/formats/name_words.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/words.h>

#include <QtMath>

namespace hitscope::tiled {
namespace {

Ring readObjectPoints(const JsonField& list) {
    Ring points;
    for (const JsonField& point : list.items())
        points.push_back({readLength(point["x"]), readLength(point["y"])});
    return points;
}

/// The object's shape before rotation, relative to its position.
HitShape readUnrotatedShape(const JsonField& object) {
    if (object["polygon"])
        return HitShape(readObjectPoints(object["polygon"]));
    if (object["polyline"]) {
        const Ring line = readObjectPoints(object["polyline"]);
        const bool isClosed = line.size() >= 4 && line.front() == line.back();
        return isClosed ? HitShape(line) : HitShape::line(line);
    }
    const Vec2 size{readLength(object["width"]), readLength(object["height"])};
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
    return transformed(readUnrotatedShape(object), placing);
}

/// XML has every value as text, with its type beside it, and a class's members as more properties.
Json::object_t readPropertyValues(const JsonField& list) {
    Json::object_t values;
    for (const JsonField& property : list.isObject() ? std::vector<JsonField>() : list.items()) {
        const JsonField value = property["value"];
        const QString type = property["type"].textOr({});
        const bool isNumeric = type == "int" || type == "float" || type == "object";
        Json typed = value ? value.value() : Json();
        if (type == "class" && !value.isObject())
            typed = readPropertyValues(property["properties"]);
        else if (value.isText() && type == "bool")
            typed = value.text() == "true";
        else if (value.isText() && isNumeric && std::isfinite(value.text().toDouble()))
            typed = value.text().toDouble();
        values.emplace_back(property["name"].textOr({}).toStdString(), std::move(typed));
    }
    return values;
}

QByteArray toHitboxData(const JsonField& list) {
    QByteArray text;
    if (Json::object_t values = readPropertyValues(list); !values.empty())
        appendJson(text, std::move(values));
    return text;
}

std::optional<CollisionLayers> readLayerProperties(const JsonField& list) {
    const Json::object_t values = readPropertyValues(list);
    const auto readBits = [&](const char* name) -> std::optional<std::uint32_t> {
        const auto found = values.find(name);
        if (found == values.end() || !found->second.is_number() ||
            std::abs(found->second.get<double>()) >= 0x1p32)
            return std::nullopt;
        // Tiled's whole numbers have a sign, so layer 32 makes them negative.
        return static_cast<std::uint32_t>(static_cast<std::int64_t>(found->second.get<double>()));
    };
    const std::optional<std::uint32_t> layer = readBits(layerProperty);
    const std::optional<std::uint32_t> mask = readBits(maskProperty);
    if (!layer && !mask)
        return std::nullopt;
    return CollisionLayers{layer.value_or(1), mask.value_or(1)};
}

/// A property's value as lower-case text; empty for a list or an object.
QString toLowerCaseText(const JsonField& value) {
    if (value.kind() == JsonField::Kind::Flag)
        return value.flag() ? "true" : "false";
    if (value.isNumber())
        return QString::number(value.number());
    if (value.isText())
        return value.text().trimmed().toLower();
    return {};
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

std::vector<TileObject> readTileObjects(const JsonField& tileset, const JsonField& tile, int id,
                                        int tileHeight, ShapeCollector& shapes) {
    const std::vector<JsonField> objects = tile["objectgroup"]["objects"].items();
    QStringList classes;
    QStringList titles;
    for (const JsonField& object : objects) {
        classes << readObjectClass(object);
        titles << classes.back() + ' ' + object["name"].textOr({});
    }
    const std::vector<HitboxRole> roles = inferRoles(titles);
    const Affine grid = objects.empty() ? Affine() : gridToTile(tileset, tileHeight);
    std::vector<TileObject> all(objects.size());
    for (int index = 0; index < std::ssize(objects); ++index) {
        const JsonField& object = objects[index];
        // Tiled turns an object about its position, after it is projected.
        const Affine placing =
            Affine{.shift = grid({readLength(object["x"]), readLength(object["y"])})} *
            turning(qDegreesToRadians(readLength(object["rotation"]))) * Affine{grid.x, grid.y};
        if (object["point"].flagOr(false))
            continue;
        const qsizetype stated = roleWords().indexOf(classes[index]);
        const auto shape = shapes.shape(
            QString("shape %1 of tile %2").arg(index + 1).arg(id), [&] { return object.place(); },
            [&] { return placeShape(object, placing); });
        if (!shape)
            continue;
        const JsonField properties = object["properties"];
        Hitbox hitbox{*shape, object["name"].textOr({}),
                      stated >= 0 ? static_cast<HitboxRole>(stated) : roles[index]};
        hitbox.data = toHitboxData(properties);
        if (hitbox.role == HitboxRole::Body && stated < 0 &&
            findBoolProperty(properties, meansSensor).value_or(false))
            hitbox.role = HitboxRole::Sensor;
        hitbox.layers = readLayerProperties(properties);
        if (findBoolProperty(properties, meansOneWay)
                .value_or(meansOneWay(classes[index]) || isOneWayTile(tile)))
            hitbox.oneWay = Vec2{0, 1};
        all[index] = std::move(hitbox);
    }
    return all;
}

QString readObjectClass(const JsonField& object) {
    return object["class"].textOr(object["type"].textOr({}));
}

bool meansOneWay(const QString& name) {
    static const QRegularExpression words(
        "^(is)?(oneway|jumpthrough|jumpthru)(platform|collision)?$");
    return splitNameIntoWords(name).remove(' ').contains(words);
}

bool meansSensor(const QString& name) {
    static const QRegularExpression words("^(is)?(sensor|trigger)$");
    return splitNameIntoWords(name).remove(' ').contains(words);
}

bool isOneWayTile(const JsonField& tile) {
    return findBoolProperty(tile["properties"], meansOneWay)
        .value_or(meansOneWay(readObjectClass(tile)));
}

CollisionFilter readCollisionFilter(const JsonField& owner, CollisionFilter inherited) {
    const JsonField properties = owner["properties"];
    const QString type = readObjectClass(owner);
    const std::optional<CollisionLayers> layers = readLayerProperties(properties);
    return {.layers = layers ? layers : inherited.layers,
            .isSensor = findBoolProperty(properties, meansSensor)
                            .value_or(inherited.isSensor || meansSensor(type)),
            .isOneWay = findBoolProperty(properties, meansOneWay)
                            .value_or(inherited.isOneWay || meansOneWay(type))};
}

std::optional<bool> parseTruth(const JsonField& value) {
    const QString word = toLowerCaseText(value);
    if (word == "true" || word == "1" || word == "yes")
        return true;
    if (word == "false" || word == "0" || word == "no")
        return false;
    return std::nullopt;
}

std::optional<bool> findBoolProperty(const JsonField& list, bool (*wanted)(const QString& name)) {
    std::vector<std::pair<QString, JsonField>> named;
    if (list.isObject())
        named = list.members();
    else
        for (const JsonField& property : list.items())
            named.emplace_back(property["name"].textOr({}), property["value"]);
    for (const auto& [name, value] : named)
        if (const std::optional<bool> truth = parseTruth(value); truth.has_value() && wanted(name))
            return truth;
    return std::nullopt;
}

} // namespace hitscope::tiled
