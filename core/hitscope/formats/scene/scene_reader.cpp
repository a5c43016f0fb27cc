#include <hitscope/formats/scene_file.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json_field.h>
#include <hitscope/scene/phrases.h>
#include <hitscope/scene/words.h>

#include <QColor>
#include <QDir>

#include <set>

namespace hitscope {
namespace {

using Keys = std::initializer_list<std::string_view>;

double coordinateOr0(const JsonField& field) {
    // JavaScript writes NaN as null, which must not pass for 0.
    return field || field.is<std::monostate>() ? field.number(-limits::coordinate, limits::coordinate) : 0;
}

std::pair<JsonField, JsonField> twoOf(const JsonField& field, const QString& shape) {
    if (!field.is<Json::Array>() || field.items().size() != 2)
        field.fail("this must be a list of two: " + shape);
    return {field.items()[0], field.items()[1]};
}

Vec2 vectorOr0(const JsonField& field) {
    if (!field)
        return {};
    const auto [x, y] = twoOf(field, "[x, y]");
    return {x.number(-limits::coordinate, limits::coordinate), y.number(-limits::coordinate, limits::coordinate)};
}

Vec2 scaleOf(const JsonField& field) {
    if (!field)
        return {1, 1};
    const auto [x, y] = field.is<double>() ? std::pair(field, field) : twoOf(field, "[x, y], or one number");
    if (x.number() == 0 || y.number() == 0)
        field.fail("a scale must not be 0");
    return {x.number(), y.number()};
}

QRgb colourOf(const JsonField& field) {
    const QString text = field.text();
    if (text.size() != 7 || !text.startsWith('#') || !QColor::isValidColorName(text))
        field.fail(inQuotes(text) + " is not a colour such as \"#ff00ff\"");
    return QColor(text).rgb();
}

std::optional<int> thresholdOf(const JsonField& field) {
    return field ? std::optional(field.integer(1, limits::threshold)) : std::nullopt;
}

std::vector<JsonField> limitedItems(const JsonField& list, int limit, const QString& noun) {
    std::vector<JsonField> items = list.items();
    if (std::cmp_greater(items.size(), limit))
        list.fail(QString("there are %1, and the limit is %2").arg(counted(std::ssize(items), noun), grouped(limit)));
    return items;
}

RowsArt rowsOf(const JsonField& field) {
    RowsArt art;
    for (const JsonField& item : limitedItems(field, limits::side, "row")) {
        const QString row = item.text();
        if (row.size() > limits::side)
            item.fail(
                QString("the row is %1 px long, and the limit is %2").arg(grouped(row.size()), grouped(limits::side)));
        for (const QChar letter : row)
            if (letter != '#' && letter != '.')
                item.fail("a row holds only # and . but this has " + inQuotes(letter));
        art.rows << row;
    }
    return art;
}

class SceneReader {
public:
    SceneReader(ArtLibrary& library, const Progress& progress) : library_(library), progress_(progress) {}

    LoadedScene read(const JsonField& root) {
        checkFormat(root);
        Scene& scene = loaded_.scene;
        scene.unknown = unknownKeys(
            root, {"hitscope", "$schema", "settings", "sprites", "pieces", "lines", "expect", "untestedGroups"});
        scene.settings = settingsOf(root["settings"]);
        const std::vector<JsonField> sprites = limitedItems(root["sprites"], limits::sprites, "sprite");
        for (const JsonField& sprite : sprites) {
            progress_.report(static_cast<double>(scene.sprites.size()) / static_cast<double>(sprites.size()));
            scene.sprites.push_back(spriteOf(sprite));
        }
        for (const JsonField& piece : limitedItems(root["pieces"], limits::pieces, "piece"))
            scene.pieces.push_back({newId(piece, false),
                                    {coordinateOr0(piece["x"]), coordinateOr0(piece["y"])},
                                    unknownKeys(piece, {"id", "x", "y"})});
        if (root["lines"]) {
            scene.lines.emplace();
            for (const JsonField& line : limitedItems(root["lines"], limits::lines, "line"))
                scene.lines->push_back({knownId(line["from"]), knownId(line["to"]), unknownKeys(line, {"from", "to"})});
        } else if (scene.lineCount() > limits::lines) {
            root["pieces"].fail(QString("a line between every two pieces makes %1, and the limit is %2; list the ones "
                                        "you want in \"lines\"")
                                    .arg(counted(scene.lineCount(), "line"), grouped(limits::lines)));
        }
        for (const JsonField& expectation : limitedItems(root["expect"], limits::lines, "expectation"))
            scene.expectations.push_back(expectationOf(expectation));
        for (const JsonField& groups : limitedItems(root["untestedGroups"], limits::untestedGroups, "pair")) {
            const auto [one, other] = twoOf(groups, "the names of two groups");
            scene.untestedGroups.emplace_back(one.text(), other.text());
        }
        const Problems ofArt = library_.warnings(scene);
        loaded_.problems.insert(loaded_.problems.end(), ofArt.begin(), ofArt.end());
        return std::move(loaded_);
    }

private:
    static void checkFormat(const JsonField& root) {
        if (!root.is<Json::Object>() || !root["hitscope"])
            root.fail("this is not a Hitscope scene: it lacks \"hitscope\": 1");
        const int format = root["hitscope"].integer(1, std::numeric_limits<int>::max());
        if (format > sceneFormat)
            root["hitscope"].fail(QString("format %1 is from a newer Hitscope; this one reads up to format %2")
                                      .arg(format)
                                      .arg(sceneFormat));
    }

    UnknownKeys unknownKeys(const JsonField& object, Keys known, Keys alsoKnown = {}) {
        if (!object.is<Json::Object>())
            return {};
        Json::Object unknown;
        for (const Json::Member& member : *object.value().as<Json::Object>()) {
            const std::string& key = member.first;
            const bool isKnown = std::ranges::count(known, key) + std::ranges::count(alsoKnown, key) > 0;
            if (!isKnown || key == "$schema")
                unknown.push_back(member);
            if (isKnown || warned_.size() >= mostWarnings || !warned_.insert(key).second)
                continue;
            QStringList names;
            for (const std::string_view name : known)
                names << QString::fromStdString(std::string(name));
            const QString typed = QString::fromStdString(key);
            loaded_.problems.push_back(object[key].warning("the key " + inQuotes(typed) +
                                                           " is unknown and has no effect" + didYouMean(typed, names)));
        }
        QByteArray text;
        if (!unknown.empty())
            appendJson(text, std::move(unknown));
        return text;
    }

    Settings settingsOf(const JsonField& field) {
        Settings settings;
        settings.threshold = thresholdOf(field["threshold"]);
        settings.stride = field["stride"].integerOr(settings.stride, 1, limits::stride);
        settings.step = field["step"].integerOr(settings.step, 1, limits::step);
        if (field["corners"])
            settings.corners = static_cast<Corners>(field["corners"].choice(cornerWords()));
        if (field["engine"])
            settings.engine = static_cast<Engine>(field["engine"].choice(engineKeys()));
        settings.unknown = unknownKeys(field, {"threshold", "stride", "step", "corners", "engine"});
        return settings;
    }

    QString newId(const JsonField& object, bool isSprite) {
        const QString id = object["id"].text();
        if (id.isEmpty())
            object["id"].fail("an id must not be empty");
        if (isSprite_.contains(id))
            object["id"].fail("the id " + inQuotes(id) + " is repeated; each sprite and piece needs its own");
        isSprite_.insert(id, isSprite);
        return id;
    }

    QString knownId(const JsonField& field, bool needsSprite = false) const {
        const QString id = field.text();
        if (!isSprite_.contains(id)) {
            QStringList ids = isSprite_.keys();
            ids.sort();
            field.fail("the id " + inQuotes(id) + " is unknown: no sprite or piece has it" + didYouMean(id, ids));
        }
        if (needsSprite && !isSprite_[id])
            field.fail(inQuotes(id) + " is a piece, and only sprites can touch");
        return id;
    }

    FilePath pathOf(const JsonField& field) {
        const QString written = field.text();
        if (written.isEmpty())
            field.fail("the path is empty");
        FilePath& known = paths_[written];
        if (known.path.isEmpty())
            known = {resolvePath(written, field.file()), QDir::isAbsolutePath(written)};
        return known;
    }

    /// A data URI that cannot be decoded stays as it is, so that saving loses nothing.
    ArtSource imageOf(const JsonField& field, std::optional<Problem>& failure) {
        const QString written = field.text();
        if (!written.startsWith("data:"))
            return FileArt{pathOf(field)};
        if (const auto known = embedded_.constFind(written); known != embedded_.cend())
            return *known;
        try {
            return *embedded_.insert(written, {decodeDataUri(written, embeddedPixels_), written});
        } catch (const InputError& error) {
            failure = error.problem();
            return EmbeddedArt{{}, written};
        }
    }

    Shape shapeOf(const JsonField& field, Sprite& sprite) {
        Shape shape;
        shape.kind = static_cast<ShapeKind>(field["shape"].choice(shapeWords()));
        for (const JsonField& point : limitedItems(field["points"], limits::shapePoints, "point"))
            shape.points.push_back(vectorOr0(point));
        if (field["thickness"])
            shape.thickness = field["thickness"].number(0.01, limits::side);
        if (field["colour"])
            shape.colour = colourOf(field["colour"]);
        const bool hasPoints = shape.kind == ShapeKind::Wall || shape.kind == ShapeKind::Polygon;
        if (hasPoints && shape.points.empty())
            field["points"].fail("a wall or polygon needs points");
        if (hasPoints && !field["size"]) {
            // Points written by hand may lie anywhere: fit the frame to them, and keep them in place by the origin.
            PositionedShape fitted = shapeThrough(shape.kind, shape.points, shape.thickness);
            fitted.shape.colour = shape.colour;
            sprite.pose.origin = sprite.pose.origin - fitted.position;
            if (std::max(fitted.shape.width, fitted.shape.height) > limits::side)
                field["points"].fail("they span more than the limit of " + grouped(limits::side) + " px");
            return fitted.shape;
        }
        const auto [width, height] = twoOf(field["size"], "[width, height]");
        shape.width = width.integer(1, limits::side);
        shape.height = height.integer(1, limits::side);
        return shape;
    }

    Grid gridOf(const JsonField& field) {
        for (const auto& [key, member] : field.members())
            if (const QStringList known{"cell", "margin", "spacing"}; !known.contains(key))
                member.fail("a grid has only cell, margin and spacing" + didYouMean(key, known));
        const auto [width, height] = twoOf(field["cell"], "[width, height]");
        return {width.integer(1, limits::side), height.integer(1, limits::side),
                field["margin"].integerOr(0, 0, limits::side), field["spacing"].integerOr(0, 0, limits::side)};
    }

    static QString frameOf(const JsonField& field) {
        return field.is<double>() ? QString::number(field.integer(0, std::numeric_limits<int>::max()))
                                  : field.textOr({});
    }

    void readArtOf(const JsonField& field, Sprite& sprite, std::optional<Problem>& failure) {
        if (int(bool(field["image"])) + int(bool(field["rows"])) + int(bool(field["shape"])) +
                int(bool(field["levelFile"])) >
            1)
            field.fail("a sprite has only one of image, rows, shape and levelFile");
        if (field["image"])
            sprite.art = imageOf(field["image"], failure);
        else if (field["rows"])
            sprite.art = rowsOf(field["rows"]);
        else if (field["shape"])
            sprite.art = shapeOf(field, sprite);
        else if (field["levelFile"])
            sprite.art = LayerArt{pathOf(field["levelFile"]), field["level"].textOr({}), field["layer"].text()};
        else if (warned_.insert("no art").second)
            loaded_.problems.push_back(
                field.warning("the sprite " + inQuotes(sprite.id) + " has no image, so it meets nothing"));

        if (auto* file = std::get_if<FileArt>(&sprite.art)) {
            file->frame = frameOf(field["frame"]);
            if (field["grid"])
                file->grid = gridOf(field["grid"]);
        } else if (field["frame"] || field["grid"]) {
            field[field["frame"] ? "frame" : "grid"].fail("this needs an image that is a file");
        }
        if (field["colourKey"])
            sprite.alphaRule.colourKey = colourOf(field["colourKey"]);
        sprite.alphaRule.brightness = field["brightnessAsAlpha"].flagOr(false);
        if (field["mask"])
            sprite.mask = imageOf(field["mask"], failure);
    }

    Sprite spriteOf(const JsonField& field) {
        Sprite sprite{.id = newId(field, true)};
        sprite.pose = {{coordinateOr0(field["x"]), coordinateOr0(field["y"])},
                       field["rotation"].numberOr(0),
                       scaleOf(field["scale"]),
                       vectorOr0(field["origin"])};
        sprite.velocity = vectorOr0(field["velocity"]);
        sprite.threshold = thresholdOf(field["threshold"]);
        sprite.collides = field["collides"].flagOr(true);
        sprite.blocksSight = field["blocksSight"].flagOr(false);
        if (field["door"])
            sprite.door = static_cast<Door>(1 + field["door"].choice(doorWords()));
        sprite.group = field["group"].textOr({});
        sprite.locked = field["locked"].flagOr(false);
        sprite.hidden = field["hidden"].flagOr(false);
        sprite.opacity = field["opacity"] ? field["opacity"].number(0, 1) : 1;
        const Keys shapeKeys{"size", "points", "thickness", "colour"};
        const Keys levelKeys{"level", "layer"};
        sprite.unknown = unknownKeys(field, {"id",          "image",     "frame",
                                             "grid",        "rows",      "shape",
                                             "levelFile",   "colourKey", "brightnessAsAlpha",
                                             "mask",        "x",         "y",
                                             "rotation",    "scale",     "origin",
                                             "velocity",    "threshold", "collides",
                                             "blocksSight", "door",      "group",
                                             "locked",      "hidden",    "opacity"},
                                     field["shape"]       ? shapeKeys
                                     : field["levelFile"] ? levelKeys
                                                          : Keys());

        std::optional<Problem> failure;
        readArtOf(field, sprite, failure);
        sprite.loaded =
            failure ? LoadedArt{.failure = std::make_shared<Problem>(*failure)} : library_.load(sprite, progress_);
        if (sprite.loaded.failure && failed_.size() < mostWarnings &&
            failed_.insert(sprite.loaded.failure->text()).second)
            loaded_.problems.push_back(
                {Severity::Error, field.file(), field.place(),
                 "the art of " + inQuotes(sprite.id) + " cannot be used: " + sprite.loaded.failure->text()});
        if (const QString cause = limitBroken(sprite); !cause.isEmpty())
            field.fail("the sprite " + inQuotes(sprite.id) + " cannot be placed: " + cause);
        return sprite;
    }

    Expectation expectationOf(const JsonField& field) {
        const bool isPair = bool(field["pair"]);
        if (isPair == bool(field["line"]))
            field.fail("an expectation has either \"pair\" and \"touch\", or \"line\" and \"sees\"");
        const std::string_view ends = isPair ? "pair" : "line";
        const std::string_view answer = isPair ? "touch" : "sees";
        const auto [a, b] = twoOf(field[ends], "two ids");
        return {isPair ? Question::Touch : Question::Sight, knownId(a, isPair), knownId(b, isPair),
                field[answer].flag(), unknownKeys(field, {ends, answer})};
    }

    /// Each message searches the file for its place, and nobody reads more than this many.
    static constexpr std::size_t mostWarnings = 100;

    ArtLibrary& library_;
    const Progress& progress_;
    LoadedScene loaded_;
    QHash<QString, bool> isSprite_;
    QHash<QString, FilePath> paths_;
    QHash<QString, EmbeddedArt> embedded_;
    PixelBudget embeddedPixels_;
    std::set<std::string> warned_;
    std::set<QString> failed_;
};

} // namespace

LoadedScene parseScene(const QByteArray& bytes, const QString& path, ArtLibrary& library, const Progress& progress) {
    const JsonFile file{path, parseJson(bytes, path)};
    return SceneReader(library, progress).read(JsonField(file));
}

LoadedScene loadScene(const QString& path, ArtLibrary& library, const Progress& progress) {
    return parseScene(readFile(path), path, library, progress);
}

LoadedScene loadScene(const QString& path, const Progress& progress) {
    ArtLibrary library;
    return loadScene(path, library, progress);
}

} // namespace hitscope
