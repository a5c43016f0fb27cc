#include <hitscope/formats/export/engine_writers.h>

#include <hitscope/formats/physics_editor/bodies.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/words.h>

namespace hitscope::physics_editor {
namespace {

/// With PhysicsEditor's own defaults.
Json newBody(const QString& name) {
    return {{"type", "fromPhysicsEditor"},
            {"label", name},
            {"isStatic", false},
            {"density", 0.1},
            {"restitution", 0},
            {"friction", 0.1},
            {"frictionAir", 0.01},
            {"frictionStatic", 0.5},
            {"collisionFilter", {{"group", 0}, {"category", 1}, {"mask", 255}}},
            {"fixtures", Json::array()}};
}

/// `fixture` is the one that it takes the place of, or a new one.
Json fixtureWith(Json fixture, const Hitbox& hitbox, NewShapes& shapes) {
    for (const char* key : {"circle", "vertices", "role", "data"})
        fixture.erase(key);
    if (hitbox.role != HitboxRole::Body || suggestsRole(hitbox.name))
        fixture["role"] = roleWords()[static_cast<int>(hitbox.role)];
    if (!hitbox.data.isEmpty())
        fixture["data"] = *parseJson(hitbox.data, {}).root;
    const HitShape& shape = hitbox.shape;
    if (shape.kind() == HitShapeKind::Circle) {
        fixture["circle"] = {{"x", shape.point(0).x}, {"y", shape.point(0).y}, {"radius", shape.numbers().back()}};
        return fixture;
    }
    if (shape.kind() == HitShapeKind::Ellipse || shape.kind() == HitShapeKind::Capsule)
        shapes.note("Matter has no ellipses or capsules, so they become polygons, within 0.05 px");
    for (const Ring& part : shape.convexParts(0.05)) {
        Json& ring = fixture["vertices"].emplace_back(Json::array());
        for (const Vec2 corner : part)
            ring.push_back({{"x", snapped(corner.x, 1e6)}, {"y", snapped(corner.y, 1e6)}});
    }
    return fixture;
}

/// `own` has the shapes of each of the `old` fixtures.
Json fixturesWith(const Json& old, const std::vector<Hitboxes>& own, Hitboxes wanted, NewShapes& shapes) {
    Json fixtures = Json::array();
    std::vector<std::pair<std::size_t, const Hitbox*>> changed;
    for (std::size_t index = 0; index < own.size(); ++index) {
        const auto isWanted = [&](const Hitbox& one) {
            return std::ranges::any_of(wanted, [&](const Hitbox& other) { return isSameHitbox(one, other); });
        };
        if (!std::ranges::all_of(own[index], isWanted)) {
            for (const Hitbox& hitbox : own[index])
                changed.emplace_back(index, &hitbox);
            continue;
        }
        fixtures.push_back(old[index]);
        std::erase_if(wanted, [&](const Hitbox& one) {
            return std::ranges::any_of(own[index], [&](const Hitbox& other) { return isSameHitbox(one, other); });
        });
    }
    for (const Hitbox& hitbox : wanted) {
        const auto before = nearestOld(changed, hitbox.shape, [&](const auto& item) {
            return item.second->name == hitbox.name && item.second->role == hitbox.role ? &item.second->shape : nullptr;
        });
        fixtures.push_back(fixtureWith(
            before != changed.end() ? old[before->first]
                                    : Json{{"label", hitbox.name}, {"isSensor", hitbox.role != HitboxRole::Body}},
            hitbox, shapes));
    }
    return fixtures;
}

} // namespace

QByteArray newBodies() {
    return R"({"generator_info": "Shapes exported by Hitscope, for Phaser's Matter physics"})";
}

QByteArray withShapes(const QByteArray& text, const QString& path, NewShapes& shapes) {
    Reading reading;
    const JsonFile file = reading.json(text, path);
    OwnShapes checked(path, reading);
    Json root = *file.root;
    QHash<QString, std::pair<QString, std::vector<Hitboxes>>> bodies;
    for (const auto& [name, body] : bodiesOf(JsonField(file))) {
        bodies.insert(withoutImageExtension(name), {name, fixtureShapes(body, checked, reading)});
        if (shapes.clears)
            root[name.toStdString()]["fixtures"] = Json::array();
    }
    for (const HitboxFrame& frame : shapes.frames) {
        const auto [name, own] = bodies.value(withoutImageExtension(frame.name), {frame.name, {}});
        const std::string key = name.toStdString();
        if (!bodies.contains(withoutImageExtension(name))) {
            if (root.contains(key))
                throw InputError(path, {}, "a frame cannot be called \"" + name + "\", which is no body there");
            if (frame.shapes.empty())
                continue;
            root[key] = newBody(name);
        }
        root[key]["fixtures"] = fixturesWith(root[key]["fixtures"], own, frame.shapes, shapes);
    }
    if (shapes.frames.size() > 1)
        shapes.note(
            "Phaser puts a sprite's origin at its body's centre of mass, so it moves when the game swaps bodies");
    return jsonDocument(root);
}

} // namespace hitscope::physics_editor
