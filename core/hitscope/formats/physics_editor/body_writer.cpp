#include <hitscope/formats/physics_editor/body_writer.h>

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
    if (fixture.contains("label") || !hitbox.name.isEmpty())
        fixture["label"] = hitbox.name;
    if (hitbox.role != HitboxRole::Body || suggestsRole(hitbox.name))
        fixture["role"] = roleWords()[static_cast<int>(hitbox.role)];
    if (!hitbox.data.isEmpty())
        fixture["data"] = *parseJson(hitbox.data, {}).root;
    const HitShape& shape = hitbox.shape;
    if (shape.kind() == HitShapeKind::Circle) {
        fixture["circle"] = {
            {"x", shape.point(0).x}, {"y", shape.point(0).y}, {"radius", shape.numbers().back()}};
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
Json fixturesWith(const Json& old, const std::vector<Hitboxes>& own, Hitboxes wanted,
                  NewShapes& shapes) {
    Json fixtures = Json::array();
    std::vector<std::pair<std::size_t, const Hitbox*>> changed;
    for (std::size_t index = 0; index < own.size(); ++index) {
        const auto isWanted = [&](const Hitbox& one) {
            return std::ranges::any_of(
                wanted, [&](const Hitbox& other) { return isSameHitbox(one, other); });
        };
        if (!std::ranges::all_of(own[index], isWanted)) {
            for (const Hitbox& hitbox : own[index])
                changed.emplace_back(index, &hitbox);
            continue;
        }
        fixtures.push_back(old[index]);
        std::erase_if(wanted, [&](const Hitbox& one) {
            return std::ranges::any_of(
                own[index], [&](const Hitbox& other) { return isSameHitbox(one, other); });
        });
    }
    for (const Hitbox& hitbox : wanted) {
        const auto before = nearestOld(changed, hitbox.shape, [&](const auto& item) {
            return isEditOf(hitbox, *item.second) ? &item.second->shape : nullptr;
        });
        fixtures.push_back(fixtureWith(
            before != changed.end()
                ? old[before->first]
                : Json{{"label", hitbox.name}, {"isSensor", hitbox.role != HitboxRole::Body}},
            hitbox, shapes));
    }
    return fixtures;
}

/// All that the user has set on them, which an export would not set by itself.
Json settingsOfFixtures(const JsonField& fixtures) {
    std::set<Json> settings;
    for (const JsonField& fixture : fixtures.items()) {
        Json rest = fixture.isObject() ? fixture.value() : Json::object();
        if (fixture["isSensor"].flagOr(false) == (fixture["role"].textOr("body") != "body"))
            rest.erase("isSensor");
        for (const char* key : {"label", "circle", "vertices", "role", "data"})
            rest.erase(key);
        if (!rest.empty())
            settings.insert(rest);
    }
    return settings;
}

QByteArray newBodies(const ShapeExport&, const Art*, NewShapes&, ExportedShapes&) {
    return R"({"generator_info": "Shapes exported by Hitscope, for Phaser's Matter physics"})";
}

} // namespace

QByteArray withShapes(const QByteArray& text, const QString& path, NewShapes& shapes) {
    Reading reading;
    const JsonFile file = reading.json(text, path);
    OwnShapes checked(path, reading);
    Json root = *file.root;
    // Looking a key up in an ordered object takes as long as the object is.
    auto& members = root.get_ref<Json::object_t&>();
    QHash<QString, std::ptrdiff_t> places;
    for (std::ptrdiff_t place = 0; const auto& member : members)
        places.insert(QString::fromStdString(member.first), place++);
    const auto bodyCalled = [&](const QString& name) -> Json& {
        return members.begin()[places.value(name)].second;
    };
    QHash<QString, std::pair<QString, std::vector<Hitboxes>>> bodies;
    for (const auto& [name, body] : bodiesOf(JsonField(file))) {
        bodies.insert(withoutImageExtension(name), {name, fixtureShapes(body, checked, reading)});
        if (shapes.clears)
            bodyCalled(name)["fixtures"] = settingsOfFixtures(body["fixtures"]);
    }
    for (const HitboxFrame& frame : shapes.frames) {
        const auto [name, own] = bodies.value(withoutImageExtension(frame.name), {frame.name, {}});
        if (!bodies.contains(withoutImageExtension(name))) {
            if (places.contains(name))
                throw InputError(
                    path, {}, "a frame cannot be called \"" + name + "\", which is no body there");
            if (frame.shapes.empty())
                continue;
            places.insert(name, std::ssize(members));
            members.emplace_back(name.toStdString(), newBody(name));
        }
        Json& fixtures = bodyCalled(name)["fixtures"];
        fixtures = fixturesWith(fixtures, own, frame.shapes, shapes);
    }
    if (shapes.frames.size() > 1)
        shapes.note("Phaser puts a sprite's origin at its body's centre of mass, so it moves when "
                    "the game swaps bodies");
    return jsonDocument(root);
}

const ShapeWriter phaserWriter{.word = "phaser",
                               .order = 40,
                               .suffixes = "json",
                               .engineName = "Phaser",
                               .fileType = "PhysicsEditor JSON",
                               .description =
                                   "A Matter body for each frame. Hit and hurt shapes are sensors.",
                               .newFile = newBodies,
                               .withShapes = withShapes,
                               .showsArt = false};

} // namespace hitscope::physics_editor
