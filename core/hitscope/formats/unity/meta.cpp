#include <hitscope/formats/unity/meta.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/unity/meta_writer.h>
#include <hitscope/formats/unity/outlines.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/io/yaml.h>

#include <QFileInfo>

namespace hitscope::unity {
namespace {

Vec2 readMetaPoint(const JsonField& field) {
    return {field["x"].number(-limits::coordinate, limits::coordinate),
            field["y"].number(-limits::coordinate, limits::coordinate)};
}

/// The pivot as a fraction of the sprite's size, from its top-left.
Vec2 readNormalisedPivot(const JsonField& alignment, const JsonField& custom) {
    constexpr std::array<Vec2, 9> places{
        {{0.5, 0.5}, {0, 0}, {0.5, 0}, {1, 0}, {0, 0.5}, {1, 0.5}, {0, 1}, {0.5, 1}, {1, 1}}};
    const int index = alignment.integerOr(0, 0, 9);
    return index < std::ssize(places) ? places[index]
                                      : Vec2{readMetaPoint(custom).x, 1 - readMetaPoint(custom).y};
}

class MetaReader {
public:
    MetaReader(const QByteArray& bytes, const QString& path, ReadContext& reading)
        : path_(path), reading_(reading), pages_(reading), shapes_(path, reading) {
        meta_.file = std::make_unique<JsonFile>(parseYaml(bytes, path, {"name"}));
    }

    Meta read() {
        const JsonField root(*meta_.file);
        if (!root.isObject() || !root["TextureImporter"])
            throw InputError(path_, "line 1",
                             "this is not the .meta of an image: it has no TextureImporter");
        const JsonField importer = root["TextureImporter"];
        const QString imageName = QFileInfo(path_).completeBaseName();
        const bool usesStandIn =
            !reading_.standIn.isEmpty() && reading_.findMissingImage(imageName, path_);
        image_ = pages_.image(usesStandIn ? reading_.standIn : imageName, path_);
        constexpr int spriteTexture = 8;
        generatesShapes_ = importer["spriteGenerateFallbackPhysicsShape"].integerOr(1, 0, 1) == 1 &&
                           importer["textureType"].numberOr(spriteTexture) == spriteTexture &&
                           !reading_.onlyMeasures;
        constexpr int multiple = 2;
        const std::vector<JsonField> sprites = importer["spriteSheet"]["sprites"].items();
        if (importer["spriteMode"].integerOr(1, 0, 3) == multiple && !sprites.empty()) {
            std::ranges::for_each(sprites,
                                  [&](const JsonField& sprite) { addSheetSprite(sprite); });
        } else {
            if (image_.isNull())
                reading_.warn(path_, "the image " + inQuotes(imageName) +
                                         " is missing, so the shapes are measured from its centre, "
                                         "not its top-left");
            addSprite(QFileInfo(imageName).completeBaseName(), importer["spriteSheet"],
                      toBox(image_.rect()), {}, toVec({image_.width(), image_.height()}),
                      readNormalisedPivot(importer["alignment"], importer["spritePivot"]));
        }
        const auto sheet = shapes_.sheet();
        if (const JsonField pixels = importer["spritePixelsToUnits"];
            pixels.isNumber() && pixels.number() > 0)
            sheet->pixelsPerUnit = pixels.number();
        meta_.art.shapes = sheet;
        return std::move(meta_);
    }

private:
    void addSheetSprite(const JsonField& sprite) {
        const JsonField rect = sprite["rect"];
        const Vec2 size{rect["width"].number(0, limits::side),
                        rect["height"].number(0, limits::side)};
        const Vec2 corner{readMetaPoint(rect).x, image_.height() - readMetaPoint(rect).y - size.y};
        // A rectangle may have fractions, and a frame has whole texels.
        const Box box{qRound(corner.x), qRound(corner.y), std::max(qRound(size.x), 1),
                      std::max(qRound(size.y), 1)};
        addSprite(sprite["name"].textOr({}), sprite, box, corner - toVec(box.topLeft()), size,
                  readNormalisedPivot(sprite["alignment"], sprite["pivot"]));
    }

    void addSprite(const QString& name, const JsonField& owner, const Box& box, Vec2 shift,
                   Vec2 size, Vec2 pivot) {
        const Affine toFrame{{1, 0}, {0, -1}, shift + size * 0.5};

        meta_.sprites.push_back({owner, box.empty() ? std::nullopt : std::optional(toFrame)});
        meta_.art.frames.emplace_back(pages_.frame(name, image_, makeUntrimmedRegion(box))).pivot =
            snapped(shift + Vec2{pivot.x * size.x, pivot.y * size.y}, 1e4);
        const PicturePtr& picture = meta_.art.frames.back().picture;
        if (owner["physicsShape"].items().empty() && generatesShapes_ && picture)
            shapes_.addFrame(approximateShape(*picture));
        else
            shapes_.addFrame(readPhysicsShape(owner["physicsShape"], name, toFrame));
    }

    Hitboxes approximateShape(const Picture& picture) {
        reading_.progress().check();
        // The sprites of a sheet may lie on each other, so their pixels count against the limit.
        reading_.pixels().spend(path_, picture.box().width, picture.box().height);
        try {
            Hitboxes shapes = approximateGeneratedShape(picture);
            return describeExceededFrameLimit(shapes).isEmpty() ? shapes : Hitboxes();
        } catch (const std::invalid_argument&) {
            return {};
        }
    }

    Hitboxes readPhysicsShape(const JsonField& list, const QString& name, const Affine& toFrame) {
        std::vector<HitShape> rings;
        for (const JsonField& points : list.items()) {
            const auto shape = shapes_.shape(
                "a ring of " + inQuotes(name), [&] { return points.place(); },
                [&] {
                    Ring ring;
                    for (const JsonField& point : points.items())
                        ring.push_back(snapped(toFrame(readMetaPoint(point)), 1e6));
                    return HitShape(ring);
                });
            if (shape)
                rings.push_back(*shape);
        }
        try {
            return nestRings(rings);
        } catch (const std::invalid_argument& error) {
            const Problem problem{Severity::Error, path_, list.place(),
                                  "the physics shape of " + inQuotes(name) +
                                      " is left out: " + QString::fromUtf8(error.what())};
            reading_.warnOfInvalidShape(path_, problem.cause, problem.place);
            reading_.noteUnreadShapes(problem);
            return {};
        }
    }

    bool generatesShapes_ = false;
    QString path_;
    ReadContext& reading_;
    FrameFactory pages_;
    ShapeCollector shapes_;
    Meta meta_;
    QImage image_;
};

} // namespace

Meta readMeta(const QByteArray& bytes, const QString& path, ReadContext& reading) {
    return MetaReader(bytes, path, reading).read();
}

} // namespace hitscope::unity

namespace hitscope {

extern const Format unityFormat{
    .title = "a Unity .meta file",
    .kinds = {FileKind::Art},
    .sniff = [](const FileSample& file) { return file.head.startsWith("fileFormatVersion:"); },
    .suffixes = "meta",
    .readArt = [](const QByteArray& bytes, const QString& path,
                  ReadContext& reading) { return unity::readMeta(bytes, path, reading).art; },
    .holds = ArtContent::Shapes,
    .shapeWriters = {&unity::metaWriter}};

} // namespace hitscope
