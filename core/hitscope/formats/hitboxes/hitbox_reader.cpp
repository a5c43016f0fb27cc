#include <hitscope/formats/hitboxes/hitbox_file.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_file.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/hitboxes/convex_writer.h>
#include <hitscope/formats/hitboxes/physics_keys.h>
#include <hitscope/formats/reading.h>
#include <hitscope/formats/series.h>
#include <hitscope/io/files.h>
#include <hitscope/io/paths.h>
#include <hitscope/io/reader_limits.h>
#include <hitscope/scene/frames.h>
#include <hitscope/scene/words.h>

#include <QDir>
#include <QSet>

namespace hitscope {
namespace {

/// Runs `read`, and puts `prefix` before the cause of any InputError that it throws.
template <typename Read>
auto withErrorPrefix(const QString& prefix, const Read& read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError(error.problem().file, error.problem().place,
                         prefix + error.problem().cause);
    }
}

double readFiniteNumber(const JsonField& field) {
    if (field.kind() == JsonField::Kind::Null)
        field.fail("this is null, which JavaScript writes for a number that is not finite");
    return field.number();
}

constexpr const char* newerFormatAdvice = "it needs \"hitboxes\": 2, or in a scene \"hitscope\": 3";

QStringList listRepresentativeShapes(bool isFormat2) {
    return hitShapeWords().mid(0, isFormat2 ? -1 : static_cast<int>(HitShapeKind::Line));
}

HitShape readHitShape(const JsonField& field, bool isFormat2) {
    const QStringList kinds = listRepresentativeShapes(isFormat2);
    QStringList given;
    for (const auto& [key, member] : field.members())
        if (kinds.contains(key) && !given.contains(key))
            given << key;
    if (given.isEmpty() && (field["line"] || field["halfPlane"]))
        field.fail(QString("a line or a half-plane is not allowed in this format; ") +
                   newerFormatAdvice);
    if (given.size() != 1)
        field.fail(given.isEmpty()
                       ? "it needs one of " + listed(kinds, "or")
                       : "it has " + listed(given) + ", and a shape is only one of them");
    const auto kind = static_cast<HitShapeKind>(kinds.indexOf(given.front()));
    const std::string key = given.front().toStdString();
    const bool hasPoints = kind == HitShapeKind::Polygon || kind == HitShapeKind::Line;
    std::vector<double> numbers;
    for (const JsonField& item : field[key].items()) {
        if (hasPoints && (item.kind() != JsonField::Kind::List || item.value().size() != 2))
            item.fail("a point must be a list of two: [x, y]");
        std::ranges::transform(hasPoints ? item.items() : std::vector{item},
                               std::back_inserter(numbers), readFiniteNumber);
    }
    try {
        return {kind, std::move(numbers)};
    } catch (const std::invalid_argument& error) {
        field[key].fail(QString::fromUtf8(error.what()));
    }
}

class SheetReader {
public:
    explicit SheetReader(Problems& warnings, std::vector<InvalidShape>* invalidShapes = nullptr)
        : warnings_(warnings), invalidShapes_(invalidShapes) {}

    void setFormat2(bool isFormat2) { isFormat2_ = isFormat2; }

    std::vector<HitboxFrame> readFrames(const JsonField& object) {
        std::vector<HitboxFrame> frames;
        QSet<QString> names;
        // Merging two versions of the file can leave it with the key twice.
        for (const JsonField& list : object.all("frames"))
            for (const JsonField& field : list.items()) {
                checkCount(field.file(), std::ssize(frames) + 1, limits::frames, "frame");
                const QString name = readNameOrNumber(field["name"]);
                if (names.contains(name))
                    field.fail((name.isEmpty() ? "two frames have no name"
                                               : "the frame " + inQuotes(name) + " is repeated") +
                               "; put its shapes in one list");
                names << name;
                Hitboxes shapes = readShapes(field["shapes"], name);
                frames.push_back(
                    {name, std::move(shapes), collectUnknownKeys(field, {"name", "shapes"})});
            }
        return frames;
    }

    Hitboxes readShapes(const JsonField& list, const QString& frame = {}) {
        const QString prefix = frame.isEmpty() ? QString() : "frame " + inQuotes(frame) + ", ";
        Hitboxes shapes;
        int number = 0;
        for (const JsonField& field : withErrorPrefix(prefix, [&] { return list.items(); })) {
            try {
                shapes.push_back(readNamedShape(field, prefix + "shape ", ++number));
            } catch (const InputError& error) {
                if (invalidShapes_ == nullptr || invalidShapes_->size() == mostInvalidShapes)
                    throw;
                invalidShapes_->push_back({frame, error.problem()});
            }
            if (const QString limit = describeExceededFrameLimit(shapes); !limit.isEmpty())
                list.fail(prefix + "there are more than " + limit);
        }
        return shapes;
    }

    UnknownKeys collectUnknownKeys(const JsonField& object, const QStringList& known) {
        Json::object_t unknown;
        for (const auto& [key, member] : object.members()) {
            if (known.contains(key))
                continue;
            unknown.emplace_back(key.toStdString(), member.value());
            if (key != "$schema" && warned_.size() < 100 && !warned_.contains(key))
                warnings_.push_back(
                    member.warning("the key " + inQuotes(key) + " is unknown and has no effect" +
                                   (shapeKeysOfFormat2().contains(key) && known.contains("role")
                                        ? QString(" in this format; ") + newerFormatAdvice
                                        : didYouMean(key, known))));
            warned_ << key;
        }
        QByteArray text;
        if (!unknown.empty())
            appendJson(text, std::move(unknown));
        return text;
    }

private:
    /// Finding the line of each takes a pass over the file.
    static constexpr std::size_t mostInvalidShapes = 100;

    Hitbox readNamedShape(const JsonField& field, const QString& prefix, int number) {
        const QString numbered = prefix + QString::number(number) + ": ";
        const QString name =
            withErrorPrefix(numbered, [&] { return readNameOrNumber(field["name"]); });
        return withErrorPrefix(name.isEmpty() ? numbered : prefix + inQuotes(name) + ": ",
                               [&] { return readShape(field, name); });
    }

    Hitbox readShape(const JsonField& field, const QString& name) {
        Hitbox hitbox{readHitShape(field, isFormat2_), name};
        if (field["role"])
            hitbox.role = static_cast<HitboxRole>(field["role"].choice(roleWords()));
        if (hitbox.role == HitboxRole::Sensor && !isFormat2_)
            field["role"].fail(QString("this format has no sensors; ") + newerFormatAdvice);
        if (field["data"])
            appendJson(hitbox.data, field["data"].value());
        QStringList known = QStringList{"name", "role", "data"} + listRepresentativeShapes(false);
        if (isFormat2_) {
            readPhysicsKeys(field, hitbox);
            known += shapeKeysOfFormat2();
        }
        hitbox.unknown = collectUnknownKeys(field, known);
        return hitbox;
    }

    bool isFormat2_ = false;
    Problems& warnings_;
    std::vector<InvalidShape>* invalidShapes_;
    QSet<QString> warned_;
};

HitboxSheet readHitboxSheet(const JsonField& root, SheetReader& reader) {
    if (!root.isObject() || !root["hitboxes"])
        root.fail("this is not a file of hitboxes: it lacks \"hitboxes\": 1");
    const int format = root["hitboxes"].integer(1, std::numeric_limits<int>::max());
    reader.setFormat2(format >= 2);
    if (format > hitboxFormat)
        root["hitboxes"].fail(
            QString("format %1 is from a newer Hitscope; this one reads up to format %2")
                .arg(format)
                .arg(hitboxFormat));
    HitboxSheet sheet{.file = {root.file()}};
    // Not within the braces, where g++ 12 would free the path twice if these throw.
    sheet.frames = reader.readFrames(root);
    sheet.usesFormat2 = format >= 2;
    QStringList known{"hitboxes", "image", "grid", "frames"};
    // With any other value, the key is the user's own.
    if (const JsonField source = root["copyOf"];
        source.isObject() && source["shapesDigest"].isText()) {
        known << "copyOf";
        const QString file = source["file"].textOr({});
        sheet.copySource.emplace().digest = source["shapesDigest"].text();
        if (!file.isEmpty())
            sheet.copySource->file = {resolvePath(file, root.file()), QDir::isAbsolutePath(file)};
    }
    sheet.unknown = reader.collectUnknownKeys(root, known);
    if (const QString image = root["image"].textOr({}); !image.isEmpty())
        sheet.image = {resolvePath(image, root.file()), QDir::isAbsolutePath(image)};
    if (root["grid"])
        sheet.grid = readGrid(root["grid"]);
    return sheet;
}

} // namespace

extern const Format hitboxesFormat{
    .title = "a file of hitboxes",
    .kinds = {FileKind::Hitboxes},
    .sniff =
        [](const FileSample& file) {
            return file.has("hitboxes") && file.has("frames") && !file.has("meta");
        },
    .suffixes = "hitboxes",
    .advice = "name it as a sprite's \"hitboxes\", or list it with hitscope-cli hitboxes",
    .shapeWriters = {&convexWriter}};

QString readNameOrNumber(const JsonField& field) {
    return field.isNumber() ? QString::number(field.integer(0, std::numeric_limits<int>::max()))
                            : field.textOr({});
}

Grid readGrid(const JsonField& field) {
    for (const auto& [key, member] : field.members())
        if (const QStringList known{"cell", "margin", "spacing"}; !known.contains(key))
            member.fail("a grid has only cell, margin and spacing" + didYouMean(key, known));
    if (field["cell"].kind() != JsonField::Kind::List || field["cell"].value().size() != 2)
        field["cell"].fail("this must be a list of two: [width, height]");
    const std::vector<JsonField> cell = field["cell"].items();
    return {cell[0].integer(1, limits::side), cell[1].integer(1, limits::side),
            field["margin"].integerOr(0, 0, limits::side),
            field["spacing"].integerOr(0, 0, limits::side)};
}

HitboxSheet parseHitboxes(const QByteArray& bytes, const QString& path, Problems& warnings,
                          std::vector<InvalidShape>* invalidShapes) {
    SheetReader reader(warnings, invalidShapes);
    try {
        const JsonFile file =
            parseJson(bytes, path, [&](const Problem& repeat) { warnings.push_back(repeat); });
        return readHitboxSheet(JsonField(file), reader);
    } catch (const InputError&) {
        refuseOtherKind(bytes, path, FileKind::Hitboxes);
        throw;
    }
}

HitboxSheet readHitboxes(const QString& path, Problems& warnings, const QString& art,
                         bool sliceKeysLastOneFrame) {
    const QByteArray bytes = readFile(path);
    const Format& format = detectFormat(bytes, path);
    if (!format.canBeReadAs(FileKind::Art))
        return parseHitboxes(bytes, path, warnings);
    ReadContext reading;
    reading.onlyShapes = true;
    reading.standIn = art;
    reading.sliceKeysLastOneFrame = sliceKeysLastOneFrame;
    const Art loaded = readArt(path, reading);
    if (!loaded.shapes)
        throw InputError(path, {}, QString("this is %1, and it holds no shapes").arg(format.title));
    std::ranges::copy(loaded.warnings, std::back_inserter(warnings));
    return *loaded.shapes;
}

HitboxSheet readInlineHitboxes(const JsonField& field, bool isFormat2, Problems& warnings) {
    SheetReader reader(warnings);
    reader.setFormat2(isFormat2);
    if (!field.isObject())
        return {.frames = {{{}, reader.readShapes(field)}}};
    if (!field["frames"])
        field.fail("this must be a list of shapes, or the path of a file that holds them");
    return {.frames = reader.readFrames(field),
            .unknown = reader.collectUnknownKeys(field, {"frames"})};
}

QString describeExceededFrameLimit(const Hitboxes& shapes) {
    std::size_t points = 0;
    for (const Hitbox& hitbox : shapes)
        points += hitbox.shape.numbers().size() / 2;
    if (std::ssize(shapes) > limits::shapesOnFrame)
        return "the limit of " + counted(limits::shapesOnFrame, "shape");
    if (points > limits::pointsOnFrame)
        return "the limit of " + counted(limits::pointsOnFrame, "point");
    return {};
}

bool isSheetFor(const HitboxSheet& sheet, const FileArt& art) {
    // The shapes of a node in a level are kept in the scene.
    if (!art.node.isEmpty())
        return false;
    if (sheet.image.path.isEmpty())
        return true;
    if (sheet.grid != art.grid)
        return false;
    if (sheet.image.path == art.file.path)
        return true;
    return QFileInfo::exists(art.file.path) &&
           QFileInfo(sheet.image.path) == QFileInfo(art.file.path);
}

QStringList listSheetPaths(const FileArt& art) {
    const QString cells =
        art.grid ? QString("-%1x%2").arg(art.grid->cellWidth).arg(art.grid->cellHeight) : QString();
    return {QFileInfo(art.file.path).dir().filePath(artName(art.file.path) + ".hitboxes"),
            art.file.path + cells + ".hitboxes"};
}

Problems findStrayFrameWarnings(const HitboxSheet& sheet, const Art& art) {
    // An engine's file lists the shapes of other art too.
    if (sheet.isForeign && sheet.findFrameEntry(&art, 0) >= 0)
        return {};
    QStringList missingFrames;
    for (const HitboxFrame& frame : sheet.frames)
        if (findFrame(art, frame.name) < 0 && (sheet.frames.size() > 1 || art.frames.size() > 1) &&
            (!art.slices || findFrame(*art.slices, frame.name) < 0))
            missingFrames << frame.name;
    return makeFramesWarning(sheet.file.path, missingFrames,
                             QFileInfo(art.files.value(0)).fileName() +
                                 " has no such frame, so its shapes are never tested");
}

} // namespace hitscope
