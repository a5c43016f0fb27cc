#include <hitscope/formats/hitboxes/own_shapes.h>

#include <hitscope/base/phrases.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/io/json.h>

#include <QFileInfo>

// A sprite's .yy, as GameMaker 2.3 and later write it, and with the keys of 2.2.

namespace hitscope {
namespace {

enum MaskKind {
    Precise,
    Rectangle,
    Ellipse,
    Diamond,
    PrecisePerFrame,
    RotatingRectangle,
    SpineMesh
};

/// Opaque where the art's alpha is above the tolerance, within the box.
class PreciseMask final : public Picture {
public:
    PreciseMask(PicturePtr art, const Box& bounds, int tolerance)
        : Picture(art->box().width, art->box().height), art_(std::move(art)), bounds_(bounds),
          tolerance_(tolerance) {}

    QImage read(const Box& part) const override {
        QImage image = art_->read(part);
        for (int y = 0; y < part.height; ++y)
            for (int x = 0; x < part.width; ++x) {
                QRgb& texel = editTexelRow(image, y)[x];
                const bool isSolid =
                    qAlpha(texel) > tolerance_ && bounds_.contains(Point{part.x + x, part.y + y});
                texel = isSolid ? ~QRgb{0} : 0;
            }
        return image;
    }

private:
    PicturePtr art_;
    Box bounds_;
    int tolerance_;
};

JsonField findFieldByEitherKey(const JsonField& root, std::string_view key,
                               std::string_view oldKey) {
    return root[key] || !root[oldKey] ? root[key] : root[oldKey];
}

int readFrameMilliseconds(const JsonField& timing, double length) {
    constexpr double gameFramesPerSecond = 60;
    const double speed = timing["playbackSpeed"].numberOr(0) *
                         (timing["playbackSpeedType"].numberOr(0) == 1 ? gameFramesPerSecond : 1);
    return speed >= 0.01 ? qRound(1000 * length / speed) : 0;
}

/// By the frame's name, for how many steps of the sequence it shows.
QHash<QString, double> readFrameLengths(const JsonField& sequence) {
    QHash<QString, double> lengths;
    for (const JsonField& track : sequence["tracks"].items())
        for (const JsonField& key : track["keyframes"]["Keyframes"].items())
            if (key["Length"])
                lengths.insert(key["Channels"]["0"]["Id"]["name"].textOr({}),
                               key["Length"].number(0, 10'000));
    return lengths;
}

HitShape makeMaskShape(int kind, const Box& box) {
    const Vec2 low = toVec(box.topLeft());
    const Vec2 size = toVec({box.width, box.height});
    if (kind == Diamond)
        return HitShape({low + Vec2{size.x / 2, 0}, low + Vec2{size.x, size.y / 2},
                         low + Vec2{size.x / 2, size.y}, low + Vec2{0, size.y / 2}});
    return {kind == Ellipse ? HitShapeKind::Ellipse : HitShapeKind::Rect,
            {low.x, low.y, size.x, size.y}};
}

/// An ellipse or a diamond is drawn into a bitmap of the sprite's size, which cuts it. Nothing when
/// none of it is left.
std::optional<HitShape> cutToCanvas(const HitShape& shape, const Box& canvas) {
    if (shape.kind() == HitShapeKind::Rect || canvas.empty() ||
        canvas.encloses(pixelsBetween(shape.low(), shape.high())))
        return shape;
    Ring ring = clipConvexRing(clockwise(toPolygonRing(shape, 0.01)), canvas);
    if (signedArea(ring) < 1e-3)
        return std::nullopt;
    ring.resize(std::min<std::size_t>(ring.size(), limits::hitboxPoints));
    for (Vec2& corner : ring)
        corner = snapped(corner, 1e6);
    return HitShape(convexHull(ring));
}

Box readMaskBox(const JsonField& root) {
    constexpr int fullImage = 1;
    if (findFieldByEitherKey(root, "bboxMode", "bboxmode").integerOr(0, 0, 2) == fullImage)
        return {0, 0, root["width"].integer(1, limits::side),
                root["height"].integer(1, limits::side)};
    const auto edge = [&](std::string_view key) {
        return root[key].integer(-limits::side, limits::side);
    };
    return Box::spanning({edge("bbox_left"), edge("bbox_top")},
                         {edge("bbox_right"), edge("bbox_bottom")});
}

void addPreciseMasks(Art& art, bool isPerFrame, const Box& box, int tolerance) {
    std::vector<PicturePtr> pictures;
    std::ranges::transform(art.frames, std::back_inserter(pictures), &Frame::picture);
    const PicturePtr sharedMask = std::make_shared<PreciseMask>(
        overlayFrames(pictures, pictures.front()->box()), box, tolerance);
    for (Frame& frame : art.frames)
        frame.mask =
            isPerFrame ? std::make_shared<PreciseMask>(frame.picture, box, tolerance) : sharedMask;
}

Art readGameMakerSprite(const QByteArray& bytes, const QString& path, ReadContext& reading) {
    const JsonFile file = reading.json(bytes, path);
    const JsonField root(file);
    if (!root.isObject() || !root["bbox_left"])
        root.fail("this is not the .yy of a sprite; open the one in the sprite's own folder");
    const JsonField sequence = root["sequence"];
    const auto readOrigin = [&](std::string_view key, std::string_view oldKey) {
        const JsonField field = sequence ? sequence[key] : root[oldKey];
        return field ? field.number(-limits::coordinate, limits::coordinate) : 0;
    };
    const Vec2 origin{readOrigin("xorigin", "xorig"), readOrigin("yorigin", "yorig")};
    int kind = findFieldByEitherKey(root, "collisionKind", "colkind")
                   .integerOr(Rectangle, Precise, SpineMesh);
    if (kind == Precise && root["sepmasks"].flagOr(false))
        kind = PrecisePerFrame;
    const bool isPrecise = kind == Precise || kind == PrecisePerFrame;
    const int tolerance =
        findFieldByEitherKey(root, "collisionTolerance", "coltolerance").integerOr(0, 0, 255);
    const Box box = readMaskBox(root);
    const QStringList kinds{"precise",           "rectangle",          "ellipse",   "diamond",
                            "precise per frame", "rotating rectangle", "Spine mesh"};
    const Box canvas{0, 0, root["width"].integerOr(0, 0, limits::side),
                     root["height"].integerOr(0, 0, limits::side)};
    Hitboxes mask;
    if (const std::optional<HitShape> shape = cutToCanvas(makeMaskShape(kind, box), canvas)) {
        Hitbox& hitbox =
            mask.emplace_back(Hitbox{*shape, isPrecise || kind == SpineMesh ? "box" : kinds[kind]});
        hitbox.isUpright = kind == Rectangle;
        appendJson(hitbox.data, {{"mask", kinds[kind]}, {"tolerance", tolerance}});
    }
    if (kind == SpineMesh) {
        const QString cause =
            "its mask is a Spine mesh, which is not read, and the shape is only its box";
        reading.warn(path, cause);
        reading.noteUnreadShapes({Severity::Error, path, {}, cause});
    }
    if (isPrecise && reading.onlyShapes)
        reading.warn(path, QString("its mask is precise: the game tests the pixels within the box "
                                   "whose alpha is above %1, and the shape is only that box")
                               .arg(tolerance));

    const QHash<QString, double> lengths = readFrameLengths(sequence);
    Art art{.engine = Engine::GameMaker};
    FrameFactory pages(reading);
    ShapeCollector shapes(path, reading);
    Animation animation{root["name"].textOr(QFileInfo(path).completeBaseName())};
    for (const JsonField& frame : root["frames"].items()) {
        shapes.addFrame(mask);
        const QString name = findFieldByEitherKey(frame, "name", "id").text();
        const QImage image = pages.image(name + ".png", path);
        animation.frames.push_back(static_cast<int>(art.frames.size()));
        art.frames.push_back({.picture = image.isNull() ? nullptr : imagePicture(image),
                              .pivot = origin,
                              .milliseconds = readFrameMilliseconds(sequence ? sequence : root,
                                                                    lengths.value(name, 1)),
                              .imageFile = reading.findImagePath(image)});
    }
    if (art.frames.empty())
        root["frames"].fail("the sprite has no frames");
    if (art.frames.size() > 1)
        art.animations = {animation};
    else
        art.frames.front().name = animation.name;
    if (isPrecise && !reading.onlyShapes)
        addPreciseMasks(art, kind == PrecisePerFrame, box, tolerance);
    art.shapes = shapes.sheet();
    return art;
}

} // namespace

extern const Format gameMakerFormat{
    .title = "a GameMaker sprite",
    .kinds = {FileKind::Art},
    .sniff = [](const FileSample& file) { return file.has("bbox_left") && !file.has("hitscope"); },
    .suffixes = "yy",
    .readArt = readGameMakerSprite,
    .holds = ArtContent::Shapes};

} // namespace hitscope
