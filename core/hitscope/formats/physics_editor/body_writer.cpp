#include <hitscope/formats/physics_editor/body_writer.h>

#include <hitscope/formats/physics_editor/bodies.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/words.h>

namespace hitscope::physics_editor {
namespace {

/// With PhysicsEditor's own defaults.
Json makeDefaultBody(const QString& name) {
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

/// Writes the hitbox into `fixture`, which is the fixture that it replaces or a new one.
Json updateFixture(Json fixture, const Hitbox& hitbox, NewShapes& shapes) {
    for (const char* key : {"circle", "vertices", "role", "data"})
        fixture.erase(key);
    if (fixture.contains("label") || !hitbox.name.isEmpty())
        fixture["label"] = hitbox.name;
    if (hitbox.role == HitboxRole::Body || hitbox.role == HitboxRole::Sensor)
        fixture["isSensor"] = hitbox.role == HitboxRole::Sensor;
    if (hitbox.role == HitboxRole::Hit || hitbox.role == HitboxRole::Hurt ||
        suggestsRole(hitbox.name))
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

/// `oldShapes` has the shapes of each of the `old` fixtures.
Json updateFixtures(const Json& old, const std::vector<Hitboxes>& oldShapes, Hitboxes wanted,
                    NewShapes& shapes) {
    Json fixtures = Json::array();
    std::vector<std::pair<std::size_t, const Hitbox*>> changed;
    for (std::size_t index = 0; index < oldShapes.size(); ++index) {
        const auto isWanted = [&](const Hitbox& one) {
            return std::ranges::any_of(
                wanted, [&](const Hitbox& other) { return isSameHitbox(one, other); });
        };
        if (!std::ranges::all_of(oldShapes[index], isWanted)) {
            for (const Hitbox& hitbox : oldShapes[index])
                changed.emplace_back(index, &hitbox);
            continue;
        }
        fixtures.push_back(old[index]);
        std::erase_if(wanted, [&](const Hitbox& one) {
            return std::ranges::any_of(
                oldShapes[index], [&](const Hitbox& other) { return isSameHitbox(one, other); });
        });
    }
    for (const Hitbox& hitbox : wanted) {
        const auto before = findNearestOldShape(changed, hitbox.shape, [&](const auto& item) {
            return isEditedVersion(hitbox, *item.second) ? &item.second->shape : nullptr;
        });
        Json fixture =
            before != changed.end()
                ? old[before->first]
                : Json{{"label", hitbox.name}, {"isSensor", hitbox.role != HitboxRole::Body}};
        fixtures.push_back(updateFixture(std::move(fixture), hitbox, shapes));
    }
    return fixtures;
}

/// The shapes that Matter can hold.
Hitboxes adaptToMatter(Hitboxes wanted, NewShapes& shapes) {
    if (std::erase_if(wanted, [](const Hitbox& one) { return !one.shape.isRegion(); }) > 0)
        shapes.note("Matter has no lines or half-planes, so they are left out");
    for (Hitbox& hitbox : wanted)
        if (std::exchange(hitbox.oneWay, std::nullopt))
            shapes.note("Matter has no one-way shapes, so they stop motion from every side");
    return wanted;
}

/// A body has one filter, which is that of its first shape with layers.
void updateCollisionFilter(Json& body, const Hitboxes& wanted, NewShapes& shapes) {
    const auto first =
        std::ranges::find_if(wanted, [](const Hitbox& one) { return one.layers.has_value(); });
    if (first == wanted.end())
        return;
    const CollisionLayers& layers = *first->layers;
    const auto differs = [&](const Hitbox& one) {
        return one.layers && (one.layers->layer != layers.layer || one.layers->mask != layers.mask);
    };
    if (std::ranges::any_of(wanted, differs))
        shapes.note("a Matter body has one collision filter, so all its fixtures get the layers of "
                    "the first");
    if (!layers.isMutual)
        shapes.note("Matter tests two bodies only when the mask of each has a layer of the other");
    const JsonFile file{{}, std::make_shared<const Json>(body)};
    const CollisionLayers old = readCollisionFilter(JsonField(file));
    if (std::tie(old.layer, old.mask, old.group) !=
        std::tie(layers.layer, layers.mask, layers.group))
        body["collisionFilter"] = {
            {"group", layers.group}, {"category", layers.layer}, {"mask", layers.mask}};
}

/// The fixtures' settings that come from the user, and that an export would not write.
Json collectFixtureSettings(const JsonField& fixtures) {
    std::set<Json> settings;
    for (const JsonField& fixture : fixtures.items()) {
        Json rest = fixture.isObject() ? fixture.value() : Json::object();
        if (!fixture["role"] ||
            fixture["isSensor"].flagOr(false) == (fixture["role"].text() != "body"))
            rest.erase("isSensor");
        for (const char* key : {"label", "circle", "vertices", "role", "data"})
            rest.erase(key);
        if (!rest.empty())
            settings.insert(rest);
    }
    return settings;
}

QByteArray writeEmptyBodiesFile(const ShapeExport&, const Art*, NewShapes&, ExportedShapes&) {
    return R"({"generator_info": "Shapes exported by Hitscope, for Phaser's Matter physics"})";
}

} // namespace

QByteArray withShapes(const QByteArray& text, const QString& path, NewShapes& shapes) {
    ReadContext reading;
    const JsonFile file = reading.json(text, path);
    ShapeCollector collector(path, reading);
    Json root = *file.root;
    // Key lookup in an ordered JSON object takes linear time, so index the members.
    auto& members = root.get_ref<Json::object_t&>();
    QHash<QString, std::ptrdiff_t> memberIndices;
    for (std::ptrdiff_t index = 0; index < std::ssize(members); ++index)
        memberIndices.insert(QString::fromStdString(members.begin()[index].first), index);
    const auto findBody = [&](const QString& name) -> Json& {
        return members.begin()[memberIndices.value(name)].second;
    };
    QHash<QString, std::pair<QString, std::vector<Hitboxes>>> bodies;
    for (const auto& [name, body] : listBodies(JsonField(file))) {
        bodies.insert(withoutImageExtension(name),
                      {name, readFixtureShapes(body, collector, reading)});
        if (!shapes.clears)
            continue;
        findBody(name)["fixtures"] = collectFixtureSettings(body["fixtures"]);
        for (const Hitboxes& fixture : bodies[withoutImageExtension(name)].second)
            shapes.countSensorsAndOneWays(fixture);
    }
    for (const HitboxFrame& frame : shapes.frames) {
        const auto [name, oldShapes] =
            bodies.value(withoutImageExtension(frame.name), {frame.name, {}});
        if (!bodies.contains(withoutImageExtension(name))) {
            if (memberIndices.contains(name))
                throw InputError(
                    path, {}, "a frame cannot be called \"" + name + "\", which is no body there");
            if (frame.shapes.empty())
                continue;
            memberIndices.insert(name, std::ssize(members));
            members.emplace_back(name.toStdString(), makeDefaultBody(name));
        }
        Json& fixtures = findBody(name)["fixtures"];
        Hitboxes existing;
        for (const Hitboxes& fixture : oldShapes)
            existing.insert(existing.end(), fixture.begin(), fixture.end());
        const Hitboxes wanted =
            adaptToMatter(shapes.keepWhatFormat1Lacks(frame.shapes, existing), shapes);
        fixtures = updateFixtures(fixtures, oldShapes, wanted, shapes);
        updateCollisionFilter(findBody(name), wanted, shapes);
    }
    if (shapes.frames.size() > 1)
        shapes.note("Phaser puts a sprite's origin at its body's centre of mass, so it moves when "
                    "the game swaps bodies");
    return jsonDocument(root);
}

const ShapeWriter phaserWriter{
    .word = "phaser",
    .order = 40,
    .suffixes = "json",
    .engineName = "Phaser",
    .fileType = "PhysicsEditor JSON",
    .description = "A Matter body for each frame. Hit and hurt shapes are sensors too.",
    .newFile = writeEmptyBodiesFile,
    .withShapes = withShapes,
    .showsArt = false};

} // namespace hitscope::physics_editor
