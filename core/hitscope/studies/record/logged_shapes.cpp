#include <hitscope/studies/record/logged_shapes.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/godot/physics.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/hitboxes/own_shapes.h>
#include <hitscope/geometry/shape_forms.h>

namespace hitscope {
namespace {

/// The numbers and lists of numbers, as a scene file would hold them.
godot::Section toGodotProperties(const JsonField& shape, const godot::TextResource& file) {
    using Kind = godot::Value::Kind;
    godot::Section section;
    for (const auto& [key, field] : shape.members()) {
        godot::Value value{.kind = Kind::Number, .file = &file};
        if (field.isNumber()) {
            value.number = field.number();
        } else if (field.kind() == JsonField::Kind::List) {
            value.kind = Kind::Call;
            for (const JsonField& number : field.items())
                value.numbers.push_back(number.number());
        } else {
            continue;
        }
        section.properties.push_back({key, std::move(value), {}});
    }
    return section;
}

std::vector<HitShape> readLoggedGeometry(const JsonField& shape, Engine engine) {
    const godot::TextResource file;
    const godot::Section section = toGodotProperties(shape, file);
    const QString type = shape["class"].text();
    if (type == "CollisionPolygon2D")
        return godot::readPolygonShapes(section["polygon"], section["build_mode"]);
    if (type.isEmpty())
        return {};
    return godot::readShapeResource({type, &section}, engine == Engine::Godot3 ? 3 : 4);
}

CollisionLayers readLoggedLayers(const JsonField& shape, HitboxRole role) {
    // Godot 3 gives layer 32 as a sign.
    const auto readBits = [](const JsonField& field) {
        return static_cast<std::uint32_t>(static_cast<std::int64_t>(field.number(-0x1p31, 0x1p32)));
    };
    CollisionLayers layers{readBits(shape["layer"]), readBits(shape["mask"]),
                           shape["monitoring"].flagOr(true), shape["monitorable"].flagOr(true)};
    const godot::Node owner{.type = shape["owner"].text()};
    if (const BodyType type = godot::findBodyType(owner);
        !owner.isArea() && (type != BodyType::Moving || role != HitboxRole::Body))
        layers.bodyType = type;
    return layers;
}

} // namespace

Affine readLoggedTransform(const JsonField& field) {
    const std::vector<JsonField> items = field.items();
    if (items.empty())
        return {};
    if (items.size() != 6)
        field.fail("this must be six numbers");
    const auto number = [&](std::size_t index) {
        return items[index].number(-limits::coordinate, limits::coordinate);
    };
    return {{number(0), number(1)}, {number(2), number(3)}, {number(4), number(5)}};
}

Hitboxes readLoggedShapes(const JsonField& look, Engine engine, ReadContext& reading) {
    const std::vector<JsonField> fields = look["shapes"].items();
    checkCount({}, std::ssize(fields), limits::shapesInFile, "shape");
    QStringList names;
    for (const JsonField& field : fields)
        names << field["name"].text();
    // A lone area's own name tells its role, and a body's does not.
    QStringList titles = names;
    for (std::size_t index = 0; index < fields.size(); ++index)
        if (const auto at = static_cast<qsizetype>(index);
            fields[index]["owner"].text() == "Area2D" && !names[at].contains('/'))
            titles[at].prepend(look["name"].textOr({}) + ' ');
    const std::vector<HitboxRole> roles = inferRoles(titles);

    Hitboxes shapes;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const JsonField& field = fields[index];
        const QString& name = names[static_cast<qsizetype>(index)];
        const HitboxRole role = settleRole(roles[index], field["owner"].text() == "Area2D");
        const Affine toObject = readLoggedTransform(field["transform"]);
        try {
            for (const HitShape& shape : readLoggedGeometry(field, engine))
                shapes.push_back({.shape = transformed(shape, toObject),
                                  .name = name,
                                  .role = role,
                                  .layers = readLoggedLayers(field, role),
                                  .oneWay = field["oneWay"].flagOr(false)
                                                ? std::optional(toObject.y)
                                                : std::nullopt,
                                  .isOff = field["disabled"].flagOr(false)});
        } catch (const std::invalid_argument& error) {
            reading.warn({}, QString("the shape %1 of %2 is left out: %3")
                                 .arg(inQuotes(name), inQuotes(look["kind"].text()), error.what()));
        }
    }
    return shapes;
}

} // namespace hitscope
