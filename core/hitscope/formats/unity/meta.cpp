#include <hitscope/formats/unity/meta.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/unity/meta_writer.h>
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
        meta_.art.shapes = shapes_.sheet();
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
        shapes_.addFrame(readPhysicsShape(owner["physicsShape"], name, toFrame));
        meta_.sprites.push_back({owner, box.empty() ? std::nullopt : std::optional(toFrame)});
        meta_.art.frames.emplace_back(pages_.frame(name, image_, makeUntrimmedRegion(box))).pivot =
            snapped(shift + Vec2{pivot.x * size.x, pivot.y * size.y}, 1e4);
    }

    Hitboxes readPhysicsShape(const JsonField& list, const QString& name, const Affine& toFrame) {
        Hitboxes all;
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
                all.push_back({*shape});
        }
        const Hitboxes rings = std::ssize(all) <= limits::shapesOnFrame ? all : Hitboxes();
        const auto isHole = [&](const Hitbox& inner) {
            return std::ranges::any_of(rings, [&](const Hitbox& outer) {
                return enclosesShape(outer.shape, inner.shape);
            });
        };
        if (std::erase_if(all, isHole) > 0)
            reading_.warn(path_, "the physics shape of " + inQuotes(name) +
                                     " has a hole, which is taken as solid");
        return all;
    }

    static bool enclosesShape(const HitShape& outer, const HitShape& inner) {
        if (inner.low().x <= outer.low().x || inner.low().y <= outer.low().y ||
            inner.high().x >= outer.high().x || inner.high().y >= outer.high().y)
            return false;
        const Ring ring = outer.ring(0);
        return std::ranges::all_of(inner.ring(0),
                                   [&](Vec2 point) { return signedDistance(ring, point) < 0; });
    }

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
