#include <hitscope/formats/tiled/tileset_writer.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/export/new_file.h>
#include <hitscope/formats/tiled/tile_changes.h>
#include <hitscope/formats/tiled/tileset.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/scene/words.h>

#include <ranges>

namespace hitscope::tiled {
namespace {

/// The custom property of a tile in a new tileset that holds its frame's name, where that is not
/// its id.
constexpr const char* frameProperty = "frame";

QString chooseNumberType(double number, const QString& oldType) {
    const bool isWhole = number == std::trunc(number) && number >= -0x1p31 && number < 0x1p31;
    if (!isWhole || oldType == "float")
        return "float";
    return oldType == "object" ? oldType : "int";
}

/// Converts a hitbox's JSON data to Tiled properties. Each keeps its type from `old` if its value
/// still fits that type.
Json toTiledProperties(const QByteArray& data, const JsonField& old, NewShapes& shapes) {
    QHash<QString, QString> oldTypes;
    std::map<QString, JsonField> oldClasses;
    for (const JsonField& property : old.isObject() ? std::vector<JsonField>() : old.items()) {
        oldTypes.insert(property["name"].textOr({}), property["type"].textOr({}));
        if (property["type"].textOr({}) == "class")
            oldClasses.emplace(property["name"].textOr({}), property);
    }
    const JsonFile file = parseJson(data.isEmpty() ? "{}" : data, {});
    const JsonField root(file);
    Json properties = Json::array();
    for (const auto& [name, field] :
         root.isObject() ? root.members() : std::vector{std::pair(QString("data"), root)}) {
        const QString oldType = oldTypes.value(name);
        if (field.isNumber()) {
            properties.push_back(
                makeProperty(name, chooseNumberType(field.number(), oldType), field.number()));
        } else if (field.isText()) {
            properties.push_back(makeProperty(
                name, QStringList{"color", "file", "object"}.contains(oldType) ? oldType : "string",
                field.value()));
        } else if (field.kind() == JsonField::Kind::Flag) {
            properties.push_back(makeProperty(name, "bool", field.value()));
        } else if (const auto kept = oldClasses.find(name);
                   field.isObject() && kept != oldClasses.end()) {
            const JsonField& oldClass = kept->second;
            Json property{{"name", name},
                          {"type", "class"},
                          {"propertytype", oldClass["propertytype"].textOr({})}};
            QByteArray members;
            appendJson(members, field.value());
            if (oldClass["value"].isObject())
                property["value"] = field.value();
            else
                property["properties"] = toTiledProperties(members, oldClass["properties"], shapes);
            properties.push_back(std::move(property));
        } else {
            shapes.note(
                "a Tiled property holds no list or object, so such data is written as JSON text");
            QByteArray text;
            appendJson(text, field.value());
            properties.push_back(makeProperty(name, "string", text.toStdString()));
        }
    }
    return properties;
}

/// A property's value that says yes or no, in the type that it has. Any other value stays.
Json withTruth(const Json& value, bool truth) {
    const JsonFile file{{}, std::make_shared<const Json>(value)};
    if (parseTruth(JsonField(file)).value_or(truth) == truth)
        return value;
    if (value.is_number())
        return truth ? 1 : 0;
    return value.is_string() ? Json(truth ? "true" : "false") : Json(truth);
}

/// Its data with the properties that say whether it is one-way, and what its layers are.
QByteArray addPhysicsProperties(const Hitbox& hitbox, bool isInOneWayTile,
                                bool needsSensorProperty) {
    Json data = *parseJson(hitbox.data.isEmpty() ? "{}" : hitbox.data, {}).root;
    const Json before = data;
    if (!data.is_object())
        data = {{"data", before}};
    const Json wrapped = data;
    bool statesOneWay = false;
    bool statesSensor = false;
    for (const auto& [name, value] : wrapped.items()) {
        const QString property = QString::fromStdString(name);
        statesOneWay = statesOneWay || meansOneWay(property);
        statesSensor = statesSensor || meansSensor(property);
        if (meansOneWay(property))
            data[name] = withTruth(value, hitbox.oneWay.has_value());
        if (meansSensor(property) && hitbox.role != HitboxRole::Hit &&
            hitbox.role != HitboxRole::Hurt)
            data[name] = withTruth(value, hitbox.role == HitboxRole::Sensor);
    }
    if (!statesOneWay && hitbox.oneWay.has_value() != isInOneWayTile)
        data["one_way"] = hitbox.oneWay.has_value();
    if (!statesSensor && needsSensorProperty)
        data["sensor"] = true;
    for (const auto& [name, bits] : {std::pair(layerProperty, &CollisionLayers::layer),
                                     {maskProperty, &CollisionLayers::mask}}) {
        if (hitbox.layers)
            data[name] = static_cast<std::int32_t>(*hitbox.layers.*bits);
        else if (data.contains(name) && data[name].is_number())
            data.erase(name);
    }
    if (data == wrapped)
        return hitbox.data;
    QByteArray text;
    appendJson(text, data);
    return text;
}

/// The shapes as a tile's collision objects can hold them.
Hitboxes adaptToTiled(const Hitboxes& wanted, NewShapes& shapes) {
    Hitboxes adapted;
    for (Hitbox hitbox : wanted) {
        if (hitbox.shape.kind() == HitShapeKind::HalfPlane) {
            shapes.note("Tiled has no half-planes, so they are left out");
            continue;
        }
        if (hitbox.oneWay &&
            !haveSameOneWay(hitbox, {.shape = hitbox.shape, .oneWay = Vec2{0, 1}})) {
            shapes.note(
                "Tiled's one-way property has no direction, so such shapes stop what falls");
            hitbox.oneWay = Vec2{0, 1};
        }
        if (hitbox.layers)
            hitbox.layers = CollisionLayers{hitbox.layers->layer, hitbox.layers->mask};
        adapted.push_back(hitbox);
    }
    return shapes.splitPolygonsWithHoles(adapted, "Tiled");
}

/// Whether it has a class that says nothing of its role, which a property must then state.
bool hasGameClass(const JsonField& object) {
    const QString type = readObjectClass(object);
    return !type.isEmpty() && !suggestsRole(type) && !roleWords().contains(type);
}

/// Whether `now` can take the place of an object, which then keeps its class.
bool canReplaceObject(const JsonField& object, Hitbox old, const Hitbox& now) {
    const auto isBodyOrSensor = [](HitboxRole role) {
        return role == HitboxRole::Body || role == HitboxRole::Sensor;
    };
    if (hasGameClass(object) && !suggestsRole(now.name) && isBodyOrSensor(old.role) &&
        isBodyOrSensor(now.role))
        old.role = now.role;
    return isEditedVersion(now, old);
}

/// `old` is absent, or the object that it takes the place of, whose class it keeps. It has
/// "properties" only when its data is not `oldData`.
Json makeCollisionObject(const Hitbox& hitbox, int id, const JsonField& old,
                         const QByteArray& oldData, bool isInOneWayTile, const Affine& toGrid,
                         NewShapes& shapes) {
    const HitShape shape = transformed(hitbox.shape, toGrid);
    Json object{{"id", id}};
    if (!hitbox.name.isEmpty())
        object["name"] = hitbox.name;
    if (const char* key = old["class"] ? "class" : "type"; !old[key].textOr({}).isEmpty())
        object[key] = old[key].text();
    else if (hitbox.role != HitboxRole::Body || suggestsRole(hitbox.name))
        object["type"] = roleWords()[static_cast<int>(hitbox.role)];
    const bool needsSensorProperty = hitbox.role == HitboxRole::Sensor && hasGameClass(old);
    const bool isLine = shape.kind() == HitShapeKind::Line;
    const bool isRing = shape.isListOfPoints() || shape.kind() == HitShapeKind::Capsule;
    Ring ring{shape.low()};
    if (isRing)
        ring = isLine ? shape.ring(0) : toPolygonRing(shape, 0.05);
    if (isLine && ring.size() >= 4 && ring.front() == ring.back())
        shapes.note("a closed polyline is read as a filled polygon");
    const Vec2 at = snapped(ring.front(), 1e6);
    object.update({{"x", at.x}, {"y", at.y}});
    if (const Vec2 size = snapped(shape.high() - shape.low(), 1e6); !isRing)
        object.update({{"width", size.x}, {"height", size.y}});
    if (const QByteArray data = addPhysicsProperties(hitbox, isInOneWayTile, needsSensorProperty);
        data != oldData)
        object["properties"] = toTiledProperties(data, old["properties"], shapes);
    if (!isRing && shape.kind() != HitShapeKind::Rect)
        object["ellipse"] = true;
    for (const Vec2 corner : isRing ? ring : Ring())
        object[isLine ? "polyline" : "polygon"].push_back(
            {{"x", snapped(corner.x - at.x, 1e6)}, {"y", snapped(corner.y - at.y, 1e6)}});
    if (shape.kind() == HitShapeKind::Capsule)
        shapes.note("Tiled before 1.12 and most games have no capsules, so they become polygons, "
                    "within 0.05 px");
    return object;
}

TileChange computeTileChange(const Tileset& tileset, int id, Hitboxes wanted,
                             ShapeCollector& checked, NewShapes& shapes) {
    const std::vector<JsonField> fields = tileset.tileEntry(id)["objectgroup"]["objects"].items();
    const std::vector<TileObject> own = tileset.readCollisionObjects(id, checked);
    Hitboxes existing;
    for (const TileObject& object : own)
        if (object)
            existing.push_back(*object);
    wanted = adaptToTiled(shapes.keepWhatFormat1Lacks(wanted, existing), shapes);
    const bool isOneWay = isOneWayTile(tileset.tileEntry(id));
    TileChange change{.isEmpty = wanted.empty()};
    int nextId = 1;
    for (int index = 0; index < std::ssize(own); ++index) {
        nextId = std::max(nextId, fields[index]["id"].integerOr(0, 0, limits::coordinate) + 1);
        const TileObject& old = own[index];
        const auto same = std::ranges::find_if(wanted, [&](const Hitbox& one) {
            return old && isSameHitbox(one, *old) && one.layers == old->layers;
        });
        if (same != wanted.end())
            wanted.erase(same);
        else if (old)
            change.replaced[index] = nullptr;
        else
            change.isEmpty = false;
    }
    const Affine toGrid =
        wanted.empty() ? Affine()
                       : gridToTile(tileset.definition(), tileset.tileImageHeight(id)).inverse();
    for (const Hitbox& hitbox : wanted) {
        const auto before =
            findNearestOldShape(change.replaced, hitbox.shape, [&](const auto& item) {
                const Hitbox& old = *own[item.first];
                return item.second.is_null() && canReplaceObject(fields[item.first], old, hitbox)
                           ? &old.shape
                           : nullptr;
            });
        if (before == change.replaced.end()) {
            change.added.push_back(makeCollisionObject(hitbox, nextId++, tileset.tileEntry(-1), {},
                                                       isOneWay, toGrid, shapes));
            continue;
        }
        const JsonField& old = fields[before->first];
        const int objectId = old["id"] ? old["id"].integer(0, limits::coordinate) : nextId++;
        before->second =
            makeCollisionObject(hitbox, objectId, old, own[before->first]->data,
                                isOneWay || meansOneWay(readObjectClass(old)), toGrid, shapes);
    }
    for (const auto& [index, object] : change.replaced)
        if (const QString type = readObjectClass(fields[index]);
            object.is_null() && !type.isEmpty() && !roleWords().contains(type))
            shapes.note("an object of the class " + inQuotes(type) + " is gone");
    return change;
}

Json applyObjectEdit(const Json& old, const Json& edit) {
    Json object = withObjectDefaults(edit);
    for (const auto& [key, value] : old.items())
        if (!edit.contains(key) && !isKeyOfShape(QString::fromStdString(key)))
            object[key] = value;
    if (object.contains("properties") && object["properties"].empty())
        object.erase("properties");
    return object;
}

QByteArray applyJsonTileChanges(const JsonField& root, const TileChanges& changes) {
    if (root["tiles"].isObject())
        root["tiles"].fail("it is from before Tiled 1.2; save it with a later one first");
    Json tileset = root.value();
    std::map<int, Json> tiles;
    for (const JsonField& tile : root["tiles"].items())
        tiles[tile["id"].integer(0, std::numeric_limits<int>::max())] = tile.value();
    for (const auto& [id, change] : changes) {
        Json& tile = tiles.try_emplace(id, Json{{"id", id}}).first->second;
        Json& group = tile["objectgroup"];
        if (!group.is_object())
            group = {{"draworder", "index"}, {"name", ""}, {"opacity", 1}, {"type", "objectgroup"},
                     {"visible", true},      {"x", 0},     {"y", 0}};
        Json& objects = group["objects"];
        for (const auto& [index, object] : std::views::reverse(change.replaced))
            if (object.is_null())
                objects.erase(index);
            else
                objects[index] = applyObjectEdit(objects[index], object);
        for (const Json& object : change.added)
            objects.push_back(withObjectDefaults(object));
        if (change.isEmpty)
            tile.erase("objectgroup");
        if (tile.size() == 1)
            tiles.erase(id);
    }
    Json& list = tileset["tiles"];
    list = Json::array();
    for (auto& [id, tile] : tiles)
        list.push_back(std::move(tile));
    return jsonDocument(tileset);
}

bool canBeTile(const NewFile& file, const Frame& frame) {
    return file.grid || isWholeImage(frame);
}

/// Also renames the frames of `shapes` to their tile ids.
QByteArray makeNewTileset(const ShapeExport& request, const Art* art, NewShapes& shapes,
                          ExportedShapes& exported) {
    const NewFile file = planNewFile(request, art, shapes, exported, canBeTile);
    const Frame& first = file.frames.front();
    const auto imageKeys = [&](const Frame& frame) -> Json {
        return {{"image", makeRelativeReference(frame.imageFile, findReferenceFolder(file.path))},
                {"imagewidth", frame.place->pageSize.width()},
                {"imageheight", frame.place->pageSize.height()}};
    };
    Box largest{0, 0, 1, 1};
    for (const Frame& frame : file.frames)
        if (frame.picture)
            largest = enclosing(largest, frame.picture->box());
    const Grid grid = file.grid.value_or(Grid{largest.width, largest.height});
    const int columns = file.grid ? grid.columnsIn(first.place->pageSize.width()) : 0;
    Json tileset{{"version", "1.8"},
                 {"name", file.name},
                 {"tilewidth", grid.cellWidth},
                 {"tileheight", grid.cellHeight},
                 {"spacing", grid.spacing},
                 {"margin", grid.margin},
                 {"tilecount", file.grid ? columns * grid.rowsIn(first.place->pageSize.height())
                                         : std::ssize(file.frames)},
                 {"columns", columns}};
    if (file.grid)
        tileset.update(imageKeys(first));
    const bool areNumbered = std::ranges::all_of(file.frames, [](const Frame& frame) {
        return frame.name == QString::number(frame.name.toUShort());
    });
    QHash<QString, QString> ids;
    for (int index = 0; const Frame& frame : file.frames) {
        int id = index;
        ++index;
        if (file.grid) {
            const Point at = frame.place->region.stored.topLeft() - Point{grid.margin, grid.margin};
            const int row = at.y / (grid.cellHeight + grid.spacing);
            const int column = at.x / (grid.cellWidth + grid.spacing);
            id = row * columns + column;
        } else if (areNumbered) {
            id = frame.name.toInt();
        }
        ids.insert(frame.name, QString::number(id));
        Json tile{{"id", id}};
        if (frame.name != ids[frame.name])
            tile["properties"] = Json::array({makeProperty(frameProperty, "string", frame.name)});
        if (!file.grid && frame.picture)
            tile.update(imageKeys(frame));
        if (tile.size() > 1 || !file.grid)
            tileset["tiles"].push_back(std::move(tile));
    }
    for (HitboxFrame& frame : shapes.frames)
        frame.name = ids.value(frame.name);
    shapes.areTileIds = true;
    if (!QStringList{"tsj", "json"}.contains(QFileInfo(file.path).suffix().toLower()))
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + toXml("tileset", tileset, {}) +
               '\n';
    tileset["type"] = "tileset";
    return jsonDocument(tileset);
}

} // namespace

QByteArray withShapes(const QByteArray& text, const QString& path, NewShapes& shapes) {
    ReadContext reading;
    reading.onlyShapes = true;
    const JsonFile file = parseDocument(text, path, reading);
    const JsonField root(file);
    const Tileset tileset(root, reading);
    // Where the image is not there, the file alone says which tiles there are.
    std::set<int> known;
    for (const int id : tileset.tileIds())
        known.insert(id);
    for (int id = 0; root["image"] && id < root["tilecount"].integerOr(0, 0, limits::frames); ++id)
        known.insert(id);
    const std::vector<int> ids(known.begin(), known.end());
    Art tiles;
    for (const int id : ids) {
        tiles.frameByName.insert(QString::number(id), static_cast<int>(tiles.frames.size()));
        tiles.frames.push_back({QString::number(id)});
    }
    for (int index = 0; index < std::ssize(ids) && !shapes.areTileIds; ++index)
        if (const JsonField list = tileset.tileEntry(ids[index])["properties"]; !list.isObject())
            for (const JsonField& property : list.items())
                if (property["name"].textOr({}) == frameProperty && property["value"].isText())
                    tiles.frameByName.insert(property["value"].text(), index);
    const std::vector<const Hitboxes*> wanted = shapes.matchToFrames(tiles, path);
    ShapeCollector checked(path, reading);
    TileChanges changes;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        if (wanted[index] == nullptr)
            continue;
        TileChange change = computeTileChange(tileset, ids[index], *wanted[index], checked, shapes);
        if (!change.replaced.empty() || !change.added.empty())
            changes.emplace(ids[index], std::move(change));
    }
    if (looksLikeXml(text))
        return applyXmlTileChanges(text, path, changes);
    return changes.empty() && !shapes.clears ? text : applyJsonTileChanges(root, changes);
}

const ShapeWriter tilesetWriter{
    .word = "tiled",
    .order = 30,
    .suffixes = "tsx tsj json xml",
    .engineName = "Tiled",
    .fileType = "Tiled tileset",
    .description = "A tileset in which each frame is a tile with collision shapes.",
    .newFile = makeNewTileset,
    .withShapes = withShapes};

} // namespace hitscope::tiled
