#include <hitscope/formats/physics_editor/bodies.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_file.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/physics_editor/body_writer.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/words.h>

#include <QDir>

#include <numeric>

namespace hitscope::physics_editor {
namespace {

std::vector<HitShape> mergeConvexParts(const std::vector<HitShape>& parts) {
    std::vector<Ring> rings;
    std::ranges::transform(parts, std::back_inserter(rings),
                           [](const HitShape& part) { return part.ring(0); });
    try {
        const std::vector<Ring> whole = parts.size() > 1 ? uniteRings(rings) : std::vector<Ring>();
        return whole.size() == 1 ? std::vector{HitShape(whole.front())} : parts;
    } catch (const std::invalid_argument&) {
        return parts;
    }
}

std::vector<HitShape> readFixtureGeometry(const JsonField& fixture, ShapeCollector& shapes,
                                          ReadContext& reading) {
    std::vector<HitShape> parts;
    const auto add = [&](const JsonField& field, const std::function<HitShape()>& make) {
        if (const auto shape = shapes.shape(
                "a fixture's shape", [&] { return field.place(); }, make))
            parts.push_back(*shape);
    };
    if (const JsonField circle = fixture["circle"]) {
        add(circle, [&] {
            const Vec2 centre{circle["x"].number(), circle["y"].number()};
            return HitShape::facetedCircle(centre, circle["radius"].number());
        });
        return parts;
    }
    const std::vector<JsonField> rings = fixture["vertices"].items();
    checkCount(fixture.file(), std::ssize(rings), limits::hitboxPoints, "convex part");
    for (const JsonField& list : rings)
        add(list, [&] {
            Ring ring;
            for (const JsonField& point : list.items())
                ring.push_back({point["x"].number(), point["y"].number()});
            // Phaser sorts the points by angle around their mean, so their order in the file is
            // ignored.
            const Vec2 middle = std::accumulate(ring.begin(), ring.end(), Vec2()) *
                                (1 / std::max<double>(static_cast<double>(ring.size()), 1));
            Ring sorted = ring;
            std::ranges::stable_sort(
                sorted, {}, [&](Vec2 p) { return std::atan2(p.y - middle.y, p.x - middle.x); });
            const HitShape shape(sorted);
            if (signedArea(convexHull(sorted)) > signedArea(sorted) * 1.001)
                reading.warnOfInvalidShape(
                    list.file(),
                    "a fixture has a part that is not convex, which Matter does not test as drawn");
            // Keep the file's order when it describes the same polygon.
            const bool hasSameArea =
                std::abs(std::abs(signedArea(ring)) - signedArea(sorted)) < 1e-6;
            return hasSameArea ? HitShape(ring) : shape;
        });
    return mergeConvexParts(parts);
}

/// Matter weighs every fixture by its area, sensors too.
std::optional<Vec2> computeCentreOfMass(const Hitboxes& fixtures) {
    Vec2 moment;
    double total = 0;
    for (const Hitbox& fixture : fixtures)
        for (const Ring& part : fixture.shape.cores())
            if (const double area = signedArea(part); area > 0) {
                moment = moment + computeCentroid(part) * area;
                total += area;
            }
    return total > 0 ? std::optional(snapped(moment * (1 / total), 1e4)) : std::nullopt;
}

/// The atlases beside the file, in the order of their names.
std::vector<Art> readAtlasesBeside(const QString& path, ReadContext& reading) {
    constexpr int maxFilesChecked = 200;
    std::vector<Art> atlases;
    const QDir folder = QFileInfo(path).absoluteDir();
    for (const QString& name :
         folder.entryList({"*.json", "*.xml", "*.atlas"}, QDir::Files, QDir::Name)
             .mid(0, maxFilesChecked)) {
        const QString file = folder.filePath(name);
        if (classifyFile(file) != FileKind::Art || !detectFormat(peekAtFile(file), {}).isAtlas)
            continue;
        ReadContext own(reading.progress());
        own.pixels() = reading.pixels();
        try {
            atlases.push_back(readArt(file, own));
            reading.pixels() = own.pixels();
        } catch (const InputError& error) {
            reading.warn(path, "an atlas beside it is ignored: " + error.problem().text());
        }
        for (const QString& used : own.files())
            reading.note(used);
    }
    return atlases;
}

/// The image with the body's name beside the file, or else the frame of an atlas there.
class BodyFrameFinder {
public:
    BodyFrameFinder(QString path, ReadContext& reading)
        : path_(std::move(path)), reading_(reading) {}

    std::optional<Frame> findBodyFrame(const QString& name) {
        for (const char* suffix : {".png", "", ".webp", ".jpg"})
            if (const QString file =
                    reading_.folders().existingFile(resolvePath(name + suffix, path_));
                !file.isEmpty() && withoutImageExtension(file) != file) {
                const QImage image = reading_.image(file, path_);
                return Frame{.picture = imagePicture(image),
                             .imageFile = reading_.findImagePath(image)};
            }
        if (!atlases_)
            atlases_ = readAtlasesBeside(path_, reading_);
        for (const Art& atlas : *atlases_)
            if (const int frame = findFrame(atlas, name); frame >= 0 && !name.isEmpty())
                return atlas.frames[frame];
        return std::nullopt;
    }

private:
    QString path_;
    ReadContext& reading_;
    std::optional<std::vector<Art>> atlases_;
};

Art readBodies(const QByteArray& bytes, const QString& path, ReadContext& reading) {
    const JsonFile file = reading.json(bytes, path);
    Art art;
    ShapeCollector shapes(path, reading);
    BodyFrameFinder pictures(path, reading);
    QStringList bodiesWithoutArt;
    const std::vector<std::pair<QString, JsonField>> bodies = listBodies(JsonField(file));
    // Where no body has a filter of its own, the game tells fixtures apart by their labels.
    const bool usesFilters = std::ranges::any_of(bodies, [](const auto& body) {
        return !isDefaultFilter(readCollisionFilter(body.second));
    });
    for (const auto& [name, body] : bodies) {
        Hitboxes all;
        for (const Hitboxes& own : readFixtureShapes(body, shapes, reading))
            all.insert(all.end(), own.begin(), own.end());
        for (Hitbox& hitbox : all)
            if (usesFilters)
                hitbox.layers = readCollisionFilter(body);
        const std::optional<Frame> frame =
            reading.onlyShapes ? Frame() : pictures.findBodyFrame(name);
        if (frame) {
            art.frames.emplace_back(*frame).name = name;
            if (const std::optional<Vec2> centre = computeCentreOfMass(all))
                art.frames.back().pivot = centre;
            shapes.addFrame(std::move(all));
        } else {
            bodiesWithoutArt << inQuotes(name);
        }
    }
    if (art.frames.empty() && bodiesWithoutArt.isEmpty())
        throw InputError(
            path, {},
            "it has no bodies with fixtures; export it from PhysicsEditor for Phaser (MatterJS)");
    if (!bodiesWithoutArt.isEmpty()) {
        QString cause = "no image or atlas frame beside it is called " + bodiesWithoutArt.front();
        if (bodiesWithoutArt.size() > 1)
            cause += "; the same applies to " +
                     counted(bodiesWithoutArt.size() - 1, "more body", "more bodies");
        if (art.frames.empty())
            throw InputError(path, {}, cause + ". Open the art, and use this as its hitboxes file");
        reading.warn(path, cause);
    }
    // Frames from several atlases or images share no layout, so they lose their places.
    const bool hasMixedSources = std::ranges::any_of(art.frames, [&](const Frame& frame) {
        return !frame.place || frame.imageFile != art.frames.front().imageFile;
    });
    if (hasMixedSources) {
        for (Frame& frame : art.frames) {
            if (frame.place)
                frame.imageFile.clear();
            frame.place = nullptr;
        }
    }
    art.shapes = shapes.sheet();
    return art;
}

} // namespace

std::vector<std::pair<QString, JsonField>> listBodies(const JsonField& root) {
    std::vector<std::pair<QString, JsonField>> bodies = root.members();
    std::erase_if(bodies, [](const auto& body) {
        return !body.second.isObject() || !body.second["fixtures"];
    });
    return bodies;
}

CollisionLayers readCollisionFilter(const JsonField& body) {
    const JsonField filter = body["collisionFilter"];
    // JavaScript's bit operations take a negative number too.
    const auto readBits = [&](std::string_view key, std::uint32_t fallback) {
        return filter[key] ? static_cast<std::uint32_t>(
                                 static_cast<std::int64_t>(filter[key].number(-0x1p31, 0x1p32 - 1)))
                           : fallback;
    };
    return {.layer = readBits("category", 1),
            .mask = readBits("mask", ~0U),
            .isMutual = true,
            .group = filter["group"].integerOr(0, -1'000'000, 1'000'000)};
}

bool isDefaultFilter(const CollisionLayers& filter) {
    // PhysicsEditor writes a mask of 8 or 16 bits, and Matter's own has all 32.
    return filter.layer == 1 && filter.group == 0 &&
           (filter.mask == 0xff || filter.mask == 0xffff || filter.mask == ~0U);
}

std::vector<Hitboxes> readFixtureShapes(const JsonField& body, ShapeCollector& shapes,
                                        ReadContext& reading) {
    const std::vector<JsonField> fixtures = body["fixtures"].items();
    QStringList labels;
    for (const JsonField& fixture : fixtures)
        labels << fixture["label"].textOr({});
    const std::vector<HitboxRole> roles = inferRoles(labels);
    std::vector<Hitboxes> all(fixtures.size());
    for (int index = 0; index < std::ssize(fixtures); ++index) {
        const JsonField& fixture = fixtures[index];
        const qsizetype stated =
            fixture["role"].isText() ? roleWords().indexOf(fixture["role"].text()) : -1;
        QByteArray data;
        if (fixture["data"])
            appendJson(data, fixture["data"].value());
        const bool isSensor = fixture["isSensor"] && fixture["isSensor"].value() == true;
        const HitboxRole role =
            stated >= 0 ? static_cast<HitboxRole>(stated) : settleRole(roles[index], isSensor);
        for (const HitShape& shape : readFixtureGeometry(fixture, shapes, reading))
            all[index].push_back({shape, labels[index], role, data});
    }
    return all;
}

} // namespace hitscope::physics_editor

namespace hitscope {

extern const Format physicsEditorFormat{
    .title = "a PhysicsEditor file",
    .kinds = {FileKind::Art},
    .sniff =
        [](const FileSample& file) {
            return !file.keys.empty() && !file.has("hitscope", "hitboxes", "meta", "tilewidth") &&
                   (file.has("generator_info") || file.head.contains("\"fromPhysicsEditor\""));
        },
    .otherSuffixes = "json",
    .readArt = physics_editor::readBodies,
    .holds = ArtContent::Shapes,
    .shapeWriters = {&physics_editor::phaserWriter}};

} // namespace hitscope
