#include <hitscope/studies/record/game_log.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/godot/sprite.h>
#include <hitscope/formats/image/decoders.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/io/files.h>
#include <hitscope/studies/record/logged_shapes.h>

#include <QUrl>
#include <QtEndian>

namespace hitscope {
namespace {

constexpr int newestGameLog = 1;
constexpr int largestLogNumber = std::numeric_limits<int>::max();

int readLogNumber(const JsonField& field) {
    return field.integer(0, largestLogNumber);
}

QByteArray readBase64(const JsonField& field) {
    const auto decoded = QByteArray::fromBase64Encoding(QByteArray::fromStdString(field.utf8()),
                                                        QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded)
        field.fail("this must be base64");
    return *decoded;
}

LogHeader readLogHeader(const JsonField& root) {
    if (root["hitscopeLog"].number() != newestGameLog)
        root["hitscopeLog"].fail("it was written by a newer recorder; update Hitscope");
    return {engines[root["engine"].choice(engineKeys())].engine, root["project"].textOr({}),
            root["screen"] ? root["screen"].point(limits::coordinate) : Vec2(),
            root["reportsHits"].flagOr(false)};
}

QImage readLoggedImage(const JsonField& root, ReadContext& reading) {
    // A recording is as long as the game, so each picture has a budget of its own.
    ReadContext decoding;
    if (root["png"])
        return decodeDataUri(root["png"].text(), decoding);
    const Point size = pixelAt(root["size"].point(limits::side));
    if (size.x <= 0 || size.y <= 0)
        return blankImage(1, 1);
    if (root["rgba"]) {
        const QByteArray bytes = readBase64(root["rgba"]);
        if (bytes.size() != qsizetype{4} * size.x * size.y)
            root["rgba"].fail("this must be four bytes for each pixel");
        return QImage(reinterpret_cast<const uchar*>(bytes.constData()), size.x, size.y,
                      QImage::Format_RGBA8888)
            .convertToFormat(QImage::Format_ARGB32);
    }
    const QString path = root["url"] ? QUrl(root["url"].text()).toLocalFile() : root["file"].text();
    try {
        if (path.isEmpty())
            throw InputError(root["url"].textOr({}), {},
                             "the browser hides its pixels; serve it from the game's own site");
        // The engine may have imported it at another size.
        return decodeFrames({readFile(path), path, decoding, true})
            .images.front()
            .scaled(size.x, size.y);
    } catch (const InputError& error) {
        reading.warn(error.problem().file, error.problem().cause + ", so this picture is left out");
        return {};
    }
}

LookPart readLookPart(const JsonField& field) {
    LookPart part{.picture = readLogNumber(field["picture"]),
                  .toObject = readLoggedTransform(field["transform"])};
    if (const std::vector<JsonField> source = field["source"].items(); !source.empty()) {
        if (source.size() != 4)
            field["source"].fail("this must be [x, y, width, height]");
        const auto read = [&](std::size_t index) {
            return qRound(source[index].number(-limits::coordinate, limits::coordinate));
        };
        part.source = Box{read(0), read(1), read(2), read(3)};
    }
    return part;
}

LoggedLook readLoggedLook(const JsonField& root, Engine engine, ReadContext& reading) {
    LoggedLook look{.number = readLogNumber(root["look"])};
    look.kind = root["kind"].textOr({}).left(limits::nameLength);
    look.tiles = root["tiles"].textOr({});
    std::vector<JsonField> parts = root["parts"].items();
    const auto isEffect = [](const JsonField& part) {
        return godot::isEffect({.name = part["name"].textOr({})});
    };
    if (!std::ranges::all_of(parts, isEffect))
        std::erase_if(parts, isEffect);
    std::ranges::transform(parts, std::back_inserter(look.parts), readLookPart);
    look.shapes = readLoggedShapes(root, engine, reading);
    for (const JsonField& shape : root["shapes"].items())
        look.isMonitoring = look.isMonitoring || shape["monitoring"].flagOr(false);
    look.isHidden = root["hasArt"].flagOr(false) && look.parts.empty();
    if (root["rect"])
        look.rect = root["rect"].point(limits::coordinate);
    if (root["radius"])
        look.radius = root["radius"].number();
    return look;
}

LoggedTest readLoggedTest(const JsonField& root) {
    LoggedTest logged{.number = readLogNumber(root["test"])};
    logged.a = root["a"].text();
    logged.b = root["b"].text();
    logged.test.by =
        static_cast<PygameTest::By>(root["by"].choice({"rect", "circle", "mask", "other"}));
    logged.test.ratio = root["ratio"].number(0, 1000);
    return logged;
}

std::vector<LoggedRow> readLoggedRows(const JsonField& field, bool isGodot) {
    // Godot's own encoding of an array starts with two words, and puts a word before each value.
    const qsizetype word = isGodot ? 4 : 0;
    const qsizetype rowBytes = qsizetype{8} * 4 + 2 * word;
    const QByteArray bytes = readBase64(field).mid(2 * word);
    if (bytes.size() % rowBytes != 0)
        field.fail("this must be eight numbers of single precision for each object");
    std::vector<LoggedRow> rows;
    rows.reserve(bytes.size() / rowBytes);
    for (qsizetype at = 0; at < bytes.size(); at += rowBytes) {
        std::array<float, 8> row{};
        qFromLittleEndian<float>(bytes.constData() + at + word, 2, row.data());
        qFromLittleEndian<float>(bytes.constData() + at + 2 * word + 8, 6, row.data() + 2);
        // A game may fling an object beyond any limit, or give it no number at all.
        if (std::ranges::all_of(
                row, [](float number) { return std::abs(number) <= limits::coordinate; }))
            rows.push_back({static_cast<int>(row[0]),
                            static_cast<int>(row[1]),
                            {{row[2], row[3]}, {row[4], row[5]}, {row[6], row[7]}}});
    }
    return rows;
}

LoggedTick readLoggedTick(const JsonField& root, bool isGodot) {
    LoggedTick tick{.tick = root["tick"].integer(0, limits::tick)};
    tick.milliseconds = root["ms"].number();
    tick.rows = readLoggedRows(root["rows"], isGodot);
    tick.hasUnknownHit = root["unknownHit"].flagOr(false);
    for (const JsonField& object : root["tested"].items())
        tick.tested.push_back(readLogNumber(object));
    for (const JsonField& hit : root["hits"].items()) {
        const std::vector<JsonField> items = hit.items();
        if (items.size() != 2 && items.size() != 4)
            hit.fail("this must be two objects, and may add a test and a flag");
        const bool hasTest = items.size() == 4;
        tick.hits.push_back({readLogNumber(items[0]), readLogNumber(items[1]),
                             hasTest ? readLogNumber(items[2]) : 0, hasTest && items[3].flag()});
    }
    for (const JsonField& hit : root["hitsAt"].items()) {
        const std::vector<JsonField> items = hit.items();
        if (items.size() != 4 || !std::ranges::all_of(items, &JsonField::isNumber))
            hit.fail("hitscope.hit needs two objects that each have the numbers x and y");
        tick.hitsAt.emplace_back(Vec2{items[0].number(), items[1].number()},
                                 Vec2{items[2].number(), items[3].number()});
    }
    return tick;
}

} // namespace

LogRecord parseLogRecord(const QByteArray& line, const LogHeader& header, ReadContext& reading) {
    const JsonFile file = parseJson(line, {});
    const JsonField root(file);
    if (root["tick"])
        return readLoggedTick(root, header.isGodot());
    if (root["look"])
        return readLoggedLook(root, header.engine, reading);
    if (root["test"])
        return readLoggedTest(root);
    if (root["picture"])
        return LoggedPicture{readLogNumber(root["picture"]), readLoggedImage(root, reading)};
    if (!root["hitscopeLog"])
        throw InputError({}, {}, "this is no record of a game's log");
    return readLogHeader(root);
}

} // namespace hitscope
