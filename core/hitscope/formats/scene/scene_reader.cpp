#include <hitscope/formats/scene/scene_reader.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/reading.h>
#include <hitscope/formats/scene/board_keys.h>
#include <hitscope/formats/scene/collider_keys.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/words.h>

#include <QDir>
#include <QSet>

#include <hitscope/formats/scene/sight_keys.h>
#include <hitscope/formats/scene/walk_keys.h>
#include <set>

namespace hitscope {
namespace {

using Keys = std::initializer_list<std::string_view>;

double readCoordinateOrZero(const JsonField& field) {
    // JavaScript writes NaN as null, which must not pass for 0.
    return field.kind() != JsonField::Kind::Absent
               ? field.number(-limits::coordinate, limits::coordinate)
               : 0;
}

std::pair<JsonField, JsonField> readTwoItems(const JsonField& field, const char* shape) {
    if (field.kind() != JsonField::Kind::List || field.value().size() != 2)
        field.fail("this must be a list of two: " + QString(shape));
    const std::vector<JsonField> items = field.items();
    return {items[0], items[1]};
}

Vec2 readVectorOrZero(const JsonField& field) {
    return field ? field.point(limits::coordinate) : Vec2();
}

Vec2 readScale(const JsonField& field) {
    if (!field)
        return {1, 1};
    const auto [x, y] =
        field.isNumber() ? std::pair(field, field) : readTwoItems(field, "[x, y], or one number");
    if (x.number() == 0 || y.number() == 0)
        field.fail("a scale must not be 0");
    return {x.number(), y.number()};
}

/// Whether format 2 adds `key` to this kind of object. Its format 1 keys, `known`, tell the kind.
bool isKeyOfFormat2(std::string_view key, Keys known) {
    const auto has = [&](std::string_view name) { return std::ranges::count(known, name) > 0; };
    if (has("hitscope"))
        return rootKeysOfFormat2().contains(std::string(key));
    if (has("id") && has("image"))
        return spriteKeysOfFormat2().contains(std::string(key));
    if (has("id"))
        return pieceKeysOfFormat2().contains(std::string(key));
    return (has("stride") && (key == "test" || key == "sight")) ||
           ((has("touch") || has("sees")) && key == "by");
}

/// The same for format 3.
bool isKeyOfFormat3(std::string_view key, Keys known) {
    if (std::ranges::count(known, "image") > 0)
        return spriteKeysOfFormat3().contains(std::string(key));
    if (std::ranges::count(known, "id") > 0)
        return pieceKeysOfFormat3().contains(std::string(key));
    return std::ranges::count(known, "stride") > 0 &&
           (key == layerNamesKey || key == sightLayersKey);
}

std::vector<GroupPair> readGroupPairs(const std::vector<JsonField>& items) {
    std::vector<GroupPair> pairs;
    for (const JsonField& item : items) {
        const auto [one, other] = readTwoItems(item, "the names of two groups");
        pairs.emplace_back(one.text(), other.text());
    }
    return pairs;
}

SolidBy readSolidBy(const JsonField& object) {
    return object["solidBy"] ? static_cast<SolidBy>(object["solidBy"].choice(solidByWords()))
                             : SolidBy::Pixels;
}

std::optional<int> readThreshold(const JsonField& field) {
    return field ? std::optional(field.integer(1, limits::threshold)) : std::nullopt;
}

std::vector<JsonField> readLimitedItems(const std::vector<JsonField>& lists, int limit,
                                        const QString& noun) {
    std::vector<JsonField> items;
    for (const JsonField& list : lists) {
        std::ranges::copy(list.items(), std::back_inserter(items));
        if (std::cmp_greater(items.size(), limit))
            list.fail(QString("there are %1, and the limit is %2")
                          .arg(counted(std::ssize(items), noun), grouped(limit)));
    }
    return items;
}

RowsArt readRowsArt(const JsonField& field) {
    RowsArt art;
    for (const JsonField& item : readLimitedItems({field}, limits::side, "row")) {
        const QString row = item.text();
        if (row.size() > limits::side)
            item.fail(QString("the row is %1 px long, and the limit is %2")
                          .arg(grouped(row.size()), grouped(limits::side)));
        for (const QChar letter : row)
            if (letter != '#' && letter != '.')
                item.fail("a row holds only # and . but this has " + inQuotes(letter));
        art.rows << row;
    }
    return art;
}

class SceneReader {
public:
    SceneValues read(QByteArray bytes, const QString& path) {
        const JsonFile file = parseJson(
            bytes, path, [this](const Problem& repeat) { values_.warnings.push_back(repeat); });
        bytes.clear();
        const JsonField root(file);
        readFormat(root);
        values_.format = format_;
        Scene& scene = values_.scene;
        scene.unknown = collectUnknownKeys(root, {"hitscope", "$schema", "settings", "sprites",
                                                  "pieces", "lines", "expect", "untestedGroups"});
        for (const JsonField& settings : findAllValues(root, "settings"))
            readSettings(settings, scene.settings);
        if (format_ >= 2 && root["import"])
            scene.import = readImport(root);
        readSprites(findAllValues(root, "sprites"));
        for (const JsonField& piece :
             readLimitedItems(findAllValues(root, "pieces"), limits::pieces, "piece"))
            scene.pieces.push_back(readPiece(piece));

        if (const std::vector<JsonField> lines = findAllValues(root, "lines"); !lines.empty()) {
            scene.lines.emplace();
            for (const JsonField& line : readLimitedItems(lines, limits::lines, "line"))
                scene.lines->push_back({readKnownId(line["from"]), readKnownId(line["to"]),
                                        collectUnknownKeys(line, {"from", "to"})});
        } else if (scene.lineCount() > limits::lines) {
            root["pieces"].fail(
                QString("a line between every two pieces makes %1, and the limit is %2; list the "
                        "ones you want in \"lines\"")
                    .arg(counted(scene.lineCount(), "line"), grouped(limits::lines)));
        }
        for (const JsonField& expectation :
             readLimitedItems(findAllValues(root, "expect"), limits::lines, "expectation"))
            scene.expectations.push_back(readExpectation(expectation));
        scene.untestedGroups = readGroupPairs(readLimitedItems(
            findAllValues(root, "untestedGroups"), limits::untestedGroups, "pair"));
        if (format_ >= 2 && root["testedGroups"])
            readTestedGroups(root, scene);
        if (format_ >= 2)
            readBoardKeys(root, scene);
        return std::move(values_);
    }

private:
    void readSprites(const std::vector<JsonField>& lists) {
        const std::vector<JsonField> sprites = readLimitedItems(lists, limits::sprites, "sprite");
        isSpriteById_.reserve(std::ssize(sprites));
        for (const JsonField& sprite : sprites)
            values_.scene.sprites.push_back(readSprite(sprite));
        for (const JsonField& list : lists)
            for (int index = 0; const int line : list.itemLines()) {
                values_.places.push_back({line, index});
                ++index;
            }
    }

    void readFormat(const JsonField& root) {
        if (!root.isObject() || !root["hitscope"])
            root.fail("this is not a Hitscope scene: it lacks \"hitscope\": 1");
        format_ = root["hitscope"].integer(1, std::numeric_limits<int>::max());
        if (format_ > sceneFormat)
            root["hitscope"].fail(
                QString("format %1 is from a newer Hitscope; this one reads up to format %2")
                    .arg(format_)
                    .arg(sceneFormat));
    }

    void readTestedGroups(const JsonField& root, Scene& scene) {
        const std::vector<JsonField> items =
            readLimitedItems(findAllValues(root, "testedGroups"), limits::untestedGroups, "pair");
        scene.testedGroups = readGroupPairs(items);
        QSet<QString> known{QString()};
        for (const Sprite& sprite : scene.sprites)
            known << sprite.group;
        // Warn about unknown groups, since a typo in this list would silently switch tests off.
        for (std::size_t index = 0; const auto& [one, other] : *scene.testedGroups) {
            for (const QString& group : {one, other})
                if (!known.contains(group)) {
                    QStringList names = known.values();
                    names.sort();
                    values_.warnings.push_back(items[index].warning(
                        "no sprite is in the group " + inQuotes(group) + didYouMean(group, names)));
                    known << group;
                }
            ++index;
        }
    }

    /// Merging two versions of a scene can leave it with a key twice.
    std::vector<JsonField> findAllValues(const JsonField& root, const char* key) {
        std::vector<JsonField> values = root.all(key);
        std::erase_if(values, std::logical_not());
        if (values.size() > 1)
            values_.warnings.push_back(values[1].warning("the key " + inQuotes(key) +
                                                         " is repeated; what each holds counts"));
        return values;
    }

    UnknownKeys collectUnknownKeys(const JsonField& object, Keys known, Keys alsoKnown = {}) {
        if (!object.isObject())
            return {};
        Json::object_t unknown;
        for (const auto& [key, value] : object.value().get_ref<const Json::object_t&>()) {
            const bool isKnown =
                std::ranges::count(known, key) + std::ranges::count(alsoKnown, key) > 0 ||
                (format_ >= 2 && isKeyOfFormat2(key, known)) ||
                (format_ >= 3 && isKeyOfFormat3(key, known));
            if (!isKnown || key == "$schema")
                unknown.emplace_back(key, value);
            if (isKnown || warned_.size() >= maxSceneMessages || !warned_.insert(key).second)
                continue;
            QStringList names;
            for (const std::string_view name : known)
                names << QString::fromStdString(std::string(name));
            const QString typed = QString::fromStdString(key);
            QString advice = didYouMean(typed, names);
            if (isKeyOfFormat2(key, known) || isKeyOfFormat3(key, known))
                advice = QString(" in format %1; it needs \"hitscope\": %2")
                             .arg(format_)
                             .arg(isKeyOfFormat2(key, known) ? 2 : 3);
            values_.warnings.push_back(object.all(key).front().warning(
                "the key " + inQuotes(typed) + " is unknown and has no effect" + advice));
        }
        QByteArray text;
        if (!unknown.empty())
            appendJson(text, std::move(unknown));
        return text;
    }

    void readSettings(const JsonField& field, Settings& settings) {
        if (field["threshold"])
            settings.threshold = readThreshold(field["threshold"]);
        settings.stride = field["stride"].integerOr(settings.stride, 1, limits::stride);
        settings.step = field["step"].integerOr(settings.step, 1, limits::step);
        if (field["corners"])
            settings.corners = static_cast<Corners>(field["corners"].choice(cornerWords()));
        if (field["engine"])
            settings.engine = static_cast<Engine>(field["engine"].choice(engineKeys()));
        if (format_ >= 2 && field["test"])
            settings.test = static_cast<PairTest>(field["test"].choice(pairTestWords()));
        if (format_ >= 2 && field["sight"])
            settings.sight = static_cast<SightTest>(field["sight"].choice(sightTestWords()));
        if (format_ >= 3)
            readColliderKeys(field, settings);
        const UnknownKeys more =
            collectUnknownKeys(field, {"threshold", "stride", "step", "corners", "engine"});
        if (more.isEmpty())
            return;
        // Both are the text of a JSON object, so joining them drops one brace of each.
        if (settings.unknown.isEmpty())
            settings.unknown = more;
        else
            settings.unknown = settings.unknown.chopped(1) + ", " + more.mid(1);
    }

    LevelImport readImport(const JsonField& root) {
        LevelImport record{readPath(root["import"]["file"]), root["import"]["level"].textOr({})};
        for (const JsonField& field :
             readLimitedItems(findAllValues(root, "importedLayers"), limits::layers, "layer")) {
            ImportedLayer& layer = record.layers[field["layer"].text()];
            layer.role = {!field["skipped"].flagOr(false), field["collides"].flagOr(false),
                          field["blocksSight"].flagOr(false), readSolidBy(field)};
            layer.editorId = field["id"].textOr({});
            layer.chosen = field["chosen"].flagOr(false);
            for (const auto& [object, stamp] : field["objects"].members())
                layer.stamps.insert(object, stamp.text());
        }
        return record;
    }

    LevelSource readLevelSource(const JsonField& object) const {
        if (format_ < 2 || !object["source"])
            return {};
        return {object["source"]["layer"].text(), object["source"]["object"].textOr({})};
    }

    QString readNewId(const JsonField& object, bool isSprite) {
        const QString id = object["id"].text();
        if (id.isEmpty())
            object["id"].fail("an id must not be empty");
        const qsizetype known = isSpriteById_.size();
        isSpriteById_.insert(id, isSprite);
        if (isSpriteById_.size() == known)
            object["id"].fail("the id " + inQuotes(id) +
                              " is repeated; each sprite and piece needs its own");
        return id;
    }

    QString readKnownId(const JsonField& field, bool needsSprite = false) const {
        const QString id = field.text();
        if (!isSpriteById_.contains(id)) {
            QStringList ids = isSpriteById_.keys();
            ids.sort();
            field.fail("the id " + inQuotes(id) + " is unknown: no sprite or piece has it" +
                       didYouMean(id, ids));
        }
        if (needsSprite && !isSpriteById_[id])
            field.fail(inQuotes(id) + " is a piece, and only sprites can touch");
        return id;
    }

    FilePath readPath(const JsonField& field) {
        const QString written = field.text();
        if (written.isEmpty())
            field.fail("the path is empty");
        FilePath& known = paths_[written];
        if (known.path.isEmpty())
            known = {resolvePath(written, field.file()), QDir::isAbsolutePath(written)};
        return known;
    }

    /// A data URI that cannot be decoded stays as it is, so that saving loses nothing.
    ArtSource readImageSource(const JsonField& field, Sprite& sprite) {
        const QString written = field.text();
        if (!written.startsWith("data:"))
            return FileArt{readPath(field)};
        if (const auto known = embedded_.constFind(written); known != embedded_.cend())
            return *known;
        try {
            return *embedded_.insert(written, {decodeDataUri(written, embeddedReading_), written});
        } catch (const InputError& error) {
            sprite.loaded.failure = std::make_shared<Problem>(error.problem());
            return EmbeddedArt{{}, written};
        }
    }

    Shape readShape(const JsonField& field, Sprite& sprite) {
        Shape shape;
        shape.kind = static_cast<ShapeKind>(field["shape"].choice(shapeWords()));
        for (const JsonField& point :
             readLimitedItems({field["points"]}, limits::shapePoints, "point"))
            shape.points.push_back(point.point(limits::coordinate));
        if (field["thickness"])
            shape.thickness = field["thickness"].number(0.01, limits::side);
        if (field["colour"])
            shape.colour = readSceneColour(field["colour"]);
        const bool hasPoints = shape.kind == ShapeKind::Wall || shape.kind == ShapeKind::Polygon;
        if (hasPoints && shape.points.empty())
            field["points"].fail("a wall or polygon needs points");
        if (hasPoints && !field["size"]) {
            // Points written by hand may lie anywhere: fit the frame to them, and keep them in
            // place by the origin.
            PositionedShape fitted = makeShapeFromPoints(shape.kind, shape.points, shape.thickness);
            fitted.shape.colour = shape.colour;
            sprite.pose.origin = sprite.pose.origin - fitted.position;
            if (std::max(fitted.shape.width, fitted.shape.height) > limits::side)
                field["points"].fail("they span more than the limit of " + grouped(limits::side) +
                                     " px");
            return fitted.shape;
        }
        const auto [width, height] = readTwoItems(field["size"], "[width, height]");
        shape.width = width.integer(1, limits::side);
        shape.height = height.integer(1, limits::side);
        return shape;
    }

    void readSpriteArt(const JsonField& field, Sprite& sprite) {
        const Keys kinds{"image", "rows", "shape", "levelFile"};
        if (std::ranges::count_if(kinds, [&](std::string_view key) { return bool(field[key]); }) >
            1)
            field.fail("a sprite has only one of image, rows, shape and levelFile");
        if (field["image"])
            sprite.art = readImageSource(field["image"], sprite);
        else if (field["rows"])
            sprite.art = readRowsArt(field["rows"]);
        else if (field["shape"])
            sprite.art = readShape(field, sprite);
        else if (field["levelFile"])
            sprite.art = LayerArt{readPath(field["levelFile"]), field["level"].textOr({}),
                                  field["layer"].text()};
        else if (warned_.insert("no art").second)
            values_.warnings.push_back(field.warning("the sprite " + inQuotes(sprite.id) +
                                                     " has no image, so it meets nothing"));

        if (auto* file = std::get_if<FileArt>(&sprite.art)) {
            file->frame = readNameOrNumber(field["frame"]);
            if (field["grid"])
                file->grid = readGrid(field["grid"]);
        } else if (field["frame"] || field["grid"]) {
            field[field["frame"] ? "frame" : "grid"].fail("this needs an image that is a file");
        }
        if (field["colourKey"])
            sprite.solid.alpha.colourKey = readSceneColour(field["colourKey"]);
        sprite.solid.alpha.brightness = field["brightnessAsAlpha"].flagOr(false);
        if (field["mask"])
            sprite.ownMask.source = readImageSource(field["mask"], sprite);
    }

    Sprite readSprite(const JsonField& field) {
        Sprite sprite{.id = readNewId(field, true)};
        sprite.pose = {{readCoordinateOrZero(field["x"]), readCoordinateOrZero(field["y"])},
                       field["rotation"].numberOr(0),
                       readScale(field["scale"]),
                       readVectorOrZero(field["origin"])};
        sprite.velocity = readVectorOrZero(field["velocity"]);
        sprite.solid.threshold = readThreshold(field["threshold"]);
        sprite.collides = field["collides"].flagOr(true);
        sprite.blocksSight = field["blocksSight"].flagOr(false);
        if (field["door"])
            sprite.map.door = static_cast<Door>(1 + field["door"].choice(doorWords()));
        sprite.group = field["group"].textOr({});
        sprite.display.locked = field["locked"].flagOr(false);
        sprite.display.hidden = field["hidden"].flagOr(false);
        sprite.display.opacity = field["opacity"] ? field["opacity"].number(0, 1) : 1;
        const Keys shapeKeys{"size", "points", "thickness", "colour"};
        const Keys levelKeys{"level", "layer"};
        Keys artKeys;
        if (field["shape"])
            artKeys = shapeKeys;
        else if (field["levelFile"])
            artKeys = levelKeys;
        sprite.unknown = collectUnknownKeys(field, {"id",          "image",     "frame",
                                                    "grid",        "rows",      "shape",
                                                    "levelFile",   "colourKey", "brightnessAsAlpha",
                                                    "mask",        "x",         "y",
                                                    "rotation",    "scale",     "origin",
                                                    "velocity",    "threshold", "collides",
                                                    "blocksSight", "door",      "group",
                                                    "locked",      "hidden",    "opacity"},
                                            artKeys);

        readSpriteArt(field, sprite);
        sprite.source = readLevelSource(field);
        if (format_ >= 2)
            readKeysOfFormat2(field, sprite);
        if (format_ >= 3)
            readColliderKeys(field, sprite, values_.warnings);
        return sprite;
    }

    Piece readPiece(const JsonField& field) {
        Piece piece{readNewId(field, false)};
        piece.position = {readCoordinateOrZero(field["x"]), readCoordinateOrZero(field["y"])};
        piece.unknown = collectUnknownKeys(field, {"id", "x", "y"});
        piece.source = readLevelSource(field);
        if (format_ >= 2)
            readBoardKeys(field, piece);
        if (format_ >= 3)
            readSightKeys(field, piece);
        return piece;
    }

    void readKeysOfFormat2(const JsonField& field, Sprite& sprite) {
        readBoardKeys(field, sprite);
        sprite.solid.maskPerFrame = field["maskPerFrame"].flagOr(false);
        sprite.ownMask.isSheet = field["maskIsSheet"].flagOr(false);
        if (sprite.ownMask.isSheet && !std::holds_alternative<FileArt>(sprite.ownMask.source))
            field["maskIsSheet"].fail("this needs a mask that is a file");
        for (const auto& [key, source] :
             {std::pair("imageLayer", &sprite.art), {"maskLayer", &sprite.ownMask.source}})
            if (auto* file = std::get_if<FileArt>(source))
                file->layer = field[key].textOr({});
            else if (field[key])
                field[key].fail(source == &sprite.art ? "this needs an image that is a file"
                                                      : "this needs a mask that is a file");
        if (auto* layer = std::get_if<LayerArt>(&sprite.art))
            layer->solidBy = readSolidBy(field);
        else if (field["solidBy"])
            field["solidBy"].fail("this needs a tile layer of a levelFile");
        for (const auto& [frame, mask] : field["frameMasks"].members()) {
            if (!mask.text().startsWith("data:"))
                mask.fail("a frame's mask must be a data URI; for files, see maskIsSheet");
            sprite.ownMask.frames.insert(frame,
                                         std::get<EmbeddedArt>(readImageSource(mask, sprite)));
        }
        const JsonField shapes = field["hitboxes"];
        if (shapes.isText()) {
            HitboxSheetPtr& named = sheets_[shapes.text()];
            if (!named)
                named = std::make_shared<HitboxSheet>(HitboxSheet{readPath(shapes)});
            sprite.hitboxes = named;
        } else if (shapes) {
            Problems warnings;
            sprite.hitboxes =
                std::make_shared<HitboxSheet>(readInlineHitboxes(shapes, format_ >= 3, warnings));
            for (const Problem& warning : warnings)
                if (warned_.size() < maxSceneMessages &&
                    warned_.insert(warning.cause.toStdString()).second)
                    values_.warnings.push_back(warning);
        }
    }

    Expectation readReachPin(const JsonField& field) {
        ReachPin pin{field["pixels"].number(-limits::coordinate, limits::coordinate)};
        std::ranges::transform(field["frames"].items(), std::back_inserter(pin.frames),
                               readNameOrNumber);
        if (field["toward"])
            pin.toward = static_cast<Side>(field["toward"].choice(sideWords()));
        const QString id = readKnownId(field["reach"], true);
        return {.a = id,
                .b = id,
                .unknown = collectUnknownKeys(field, {"reach", "pixels", "frames", "toward"}),
                .reach = pin};
    }

    Expectation readWalkPin(const JsonField& field) {
        if (format_ < 3)
            field["walk"].fail("a pinned walk needs \"hitscope\": 3");
        std::vector<WalkPin> given;
        for (const WalkPin pin : {WalkPin::Reaches, WalkPin::Escapes, WalkPin::Falls})
            if (field[walkPinKey(pin)])
                given.push_back(pin);
        if (given.size() != 1 || bool(field["target"]) != (given[0] == WalkPin::Reaches))
            field.fail("a pinned walk has either \"target\" and \"reached\", or \"escapes\", or "
                       "\"falls\"");
        const QString body = readKnownId(field["walk"], true);
        const std::string_view answer = walkPinKey(given[0]);
        return {.a = body,
                .b = field["target"] ? readKnownId(field["target"]) : body,
                .answer = field[answer].flag(),
                .unknown = collectUnknownKeys(field, {"walk", "target", answer}),
                .walk = given[0]};
    }

    Expectation readExpectation(const JsonField& field) {
        if (field["walk"] && !field["pair"] && !field["line"] && !field["reach"])
            return readWalkPin(field);
        if (field["reach"] && !field["pair"] && !field["line"]) {
            if (format_ < 2)
                field["reach"].fail("a pinned reach needs \"hitscope\": 2");
            return readReachPin(field);
        }
        const bool isPair = bool(field["pair"]);
        if (isPair == bool(field["line"]))
            field.fail(
                "an expectation has either \"pair\" and \"touch\", or \"line\" and \"sees\"");
        const std::string_view ends = isPair ? "pair" : "line";
        const std::string_view answer = isPair ? "touch" : "sees";
        const auto [a, b] = readTwoItems(field[ends], "two ids");
        const bool pinsCover = format_ >= 3 && !isPair && field["cover"];
        if (pinsCover && field["sees"])
            field.fail(R"(an expectation has "sees" or "cover"; to check both, write two)");
        if (pinsCover)
            return {.question = Question::Sight,
                    .a = readKnownId(a),
                    .b = readKnownId(b),
                    .unknown = collectUnknownKeys(field, {"line", "cover"}),
                    .cover = static_cast<Cover>(field["cover"].choice(coverWords()))};
        return {isPair ? Question::Touch : Question::Sight,
                readKnownId(a, isPair),
                readKnownId(b, isPair),
                field[answer].flag(),
                collectUnknownKeys(field, {ends, answer}),
                format_ >= 2 && field["by"] && field["by"].choice(judgeWords()) == 1};
    }

    SceneValues values_;
    int format_ = 1;
    QHash<QString, bool> isSpriteById_;
    QHash<QString, FilePath> paths_;
    QHash<QString, EmbeddedArt> embedded_;
    QHash<QString, HitboxSheetPtr> sheets_;
    ReadContext embeddedReading_;
    std::set<std::string> warned_;
};

} // namespace

extern const Format hitscopeFormat{
    .title = "a scene",
    .kinds = {FileKind::Scene},
    .sniff =
        [](const FileSample& file) {
            return file.has("hitscope") || (file.has("sprites", "pieces") &&
                                            !file.has("tick", "frames", "textures", "layers"));
        },
    .suffixes = "hitscope"};

SceneValues readSceneValues(QByteArray bytes, const QString& path) {
    return SceneReader().read(std::move(bytes), path);
}

} // namespace hitscope
