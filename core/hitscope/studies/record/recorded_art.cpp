#include <hitscope/studies/record/recorded_art.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/godot/level/level_reader.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/io/files.h>
#include <hitscope/raster/shape_picture.h>
#include <hitscope/raster/shape_placing.h>

#include <QCryptographicHash>
#include <QPainter>
#include <QRegularExpression>

namespace hitscope {
namespace {

constexpr QRgb artlessColour = 0xff0099b3;
/// Of a picture that the recording makes itself, and does not get from the game.
constexpr std::int64_t largestDrawnArea = std::int64_t{4096} * 4096;

bool canDraw(const Box& box) {
    return !box.empty() && box.area() <= largestDrawnArea &&
           std::max(box.width, box.height) <= limits::side;
}

/// It starts with a letter and has no mark that a trace or a file name would need to escape.
QString toKindId(const QString& name) {
    static const QRegularExpression otherMarks(R"([^\p{L}\p{N}-]+)");
    static const QRegularExpression edges(R"(^\P{L}+|_+$)");
    const QString id = name.normalized(QString::NormalizationForm_C)
                           .left(60)
                           .replace(otherMarks, "_")
                           .remove(edges);
    return id.isEmpty() ? "sprite" : id;
}

Hitboxes moveShapesToTexels(Hitboxes shapes, const Affine& toTexels) {
    for (Hitbox& hitbox : shapes) {
        const HitShape moved = transformed(hitbox.shape, toTexels);
        std::vector<double> numbers = moved.numbers();
        // An engine's single precision would otherwise make a new frame of every rounding error.
        for (double& number : numbers)
            number = snapped(number, 1000);
        hitbox.shape = moved.withNumbers(std::move(numbers));
        if (hitbox.oneWay) {
            const Vec2 direction = toTexels(*hitbox.oneWay) - toTexels.shift;
            hitbox.oneWay = snapped(direction * (1 / direction.length()), 1000);
        }
    }
    return shapes;
}

} // namespace

bool RecordedArt::spendPixels(const QImage& image) {
    const std::int64_t area = std::int64_t{image.width()} * image.height();
    if (pixels_ + area > limits::recordedPixels) {
        reading_.warn({}, "the game's pictures came to more than the limit of " +
                              counted(limits::recordedPixels, "pixel") +
                              ", so objects are left out while they show later ones");
        return false;
    }
    pixels_ += area;
    return true;
}

void RecordedArt::add(const LoggedPicture& picture) {
    if (spendPixels(picture.image))
        pictures_.insert(picture.number, picture.image);
}

void RecordedArt::add(LoggedLook look) {
    checkCount({}, std::ssize(looks_) + 1, limits::frames, "different look");
    looks_[look.number] = std::move(look);
}

const LoggedLook& RecordedArt::findLook(int number) const {
    const auto found = looks_.find(number);
    if (found == looks_.end())
        throw InputError({}, {}, QString("no earlier line defines the look %1").arg(number));
    return found->second;
}

Box RecordedArt::findSource(const LookPart& part) const {
    const Box whole = toBox(pictures_.value(part.picture).rect());
    return whole.empty() ? Box() : part.source.value_or(whole);
}

std::optional<RecordedArt::Drawing> RecordedArt::composeParts(std::vector<LookPart> parts) const {
    const auto computeArea = [&](const LookPart& part) {
        return static_cast<double>(findSource(part).area()) *
               std::abs(cross(part.toObject.x, part.toObject.y));
    };
    std::erase_if(parts, [&](const LookPart& part) {
        return findSource(part).empty() || computeArea(part) < 1e-6;
    });
    if (parts.empty())
        return std::nullopt;
    const LookPart largest = std::ranges::max(parts, {}, computeArea);
    const QImage page = pictures_.value(largest.picture);
    if (parts.size() == 1 && toBox(page.rect()).encloses(findSource(largest)))
        return Drawing{page, findSource(largest), largest.toObject};

    // The others are drawn into the texels of the largest.
    const Affine toTexels = largest.toObject.inverse();
    Box bounds;
    for (const LookPart& part : parts) {
        const Box source = findSource(part);
        bounds = enclosing(
            bounds, transformBox({0, 0, source.width, source.height}, toTexels * part.toObject));
    }
    if (!canDraw(bounds))
        return std::nullopt;
    QImage image = blankImage(bounds.width, bounds.height);
    const Affine toObject = largest.toObject * Affine{.shift = toVec(bounds.topLeft())};
    QPainter painter(&image);
    for (const LookPart& part : parts) {
        const Affine placed = toObject.inverse() * part.toObject;
        painter.setTransform(
            {placed.x.x, placed.x.y, placed.y.x, placed.y.y, placed.shift.x, placed.shift.y});
        painter.drawImage(QPoint(), pictures_.value(part.picture), toRect(findSource(part)));
    }
    painter.end();
    return Drawing{image, toBox(image.rect()), toObject};
}

std::optional<RecordedArt::Drawing> RecordedArt::draw(const LoggedLook& look) const {
    if (std::optional<Drawing> drawing = composeParts(look.parts);
        drawing || (!look.parts.empty() && look.shapes.empty()))
        return drawing;
    // What a game draws by other means than a picture is taken to fill its rect, its body or its
    // attack.
    if (look.rect) {
        const Box box{0, 0, static_cast<int>(look.rect->x), static_cast<int>(look.rect->y)};
        if (!canDraw(box))
            return std::nullopt;
        QImage image = blankImage(box.width, box.height);
        image.fill(artlessColour);
        return Drawing{image, box};
    }
    const bool hasBody = std::ranges::count(look.shapes, HitboxRole::Body, &Hitbox::role) > 0;
    const HitboxRole drawnRole = hasBody ? HitboxRole::Body : HitboxRole::Hit;
    const auto isDrawn = [drawnRole](const Hitbox& hitbox) {
        return hitbox.role == drawnRole && !hitbox.isOff;
    };
    Hitboxes drawn;
    std::ranges::copy_if(look.shapes, std::back_inserter(drawn), isDrawn);
    const Box bounds = computeShapeBounds(drawn, {});
    if (look.isHidden || !canDraw(bounds))
        return Drawing{blankImage(1, 1), {0, 0, 1, 1}};
    const Affine toObject{.shift = toVec(bounds.topLeft())};
    const PicturePtr picture =
        drawShapesInFrame(std::make_shared<Hitboxes>(moveShapesToTexels(drawn, toObject.inverse())),
                          artlessColour, isDrawn);
    return Drawing{picture->read(picture->box()), picture->box(), toObject};
}

std::optional<QString> RecordedArt::addPage(const QImage& image) {
    if (pagesByImage_.contains(image.cacheKey()))
        return pagesByImage_.value(image.cacheKey());
    QCryptographicHash digest(QCryptographicHash::Sha1);
    digest.addData(QByteArray::number(image.width()));
    digest.addData(QByteArrayView(image.constBits(), image.sizeInBytes()));
    QString name = digest.result().toHex().left(16) + ".png";
    if (!pages_.contains(name)) {
        if (!spendPixels(image))
            return std::nullopt;
        pages_ << name;
        // A transparent column says that an opaque picture is meant to be solid, and spares the
        // warning of art without alpha.
        const bool isPadded = image.width() < limits::side && isOpaque(*imagePicture(image));
        newPages_.emplace_back(name, isPadded ? image.copy(0, 0, image.width() + 1, image.height())
                                              : image);
    }
    pagesByImage_.insert(image.cacheKey(), name);
    return name;
}

int RecordedArt::addKind(const QString& name) {
    checkCount({}, std::ssize(kinds_) + 1, limits::sprites, "kind of object");
    QString id = toKindId(name);
    for (int number = 2; ids_.contains(id); ++number)
        id = toKindId(name) + '_' + QString::number(number);
    ids_ << id;
    kinds_.push_back({id});
    return static_cast<int>(kinds_.size()) - 1;
}

std::vector<ShownFrame> RecordedArt::addFrame(const QString& kindName, const LoggedLook& look) {
    const std::optional<Drawing> drawing = draw(look);
    if (!drawing)
        return {};
    const Affine toTexels = drawing->toObject.inverse();
    RecordedFrame frame{.source = drawing->source,
                        .pivot = snapped(toTexels.shift, 1000),
                        .rect = look.rect,
                        .radius = look.radius};
    frame.shapes = moveShapesToTexels(look.shapes, toTexels);
    if (const QString limit = describeExceededFrameLimit(frame.shapes); !limit.isEmpty())
        throw std::invalid_argument(("it has more than " + limit).toStdString());
    if (frame.pivot.length() > limits::side)
        throw std::invalid_argument("its art is too far from it");
    const std::optional<QString> page = addPage(drawing->image);
    if (!page)
        return {};
    frame.page = *page;

    if (!kindsByName_.contains(kindName))
        kindsByName_.insert(kindName, addKind(kindName));
    const int kind = kindsByName_.value(kindName);
    QByteArray key;
    appendJson(key, Json::array({frame.page, frame.source, frame.pivot, frame.rect, frame.radius,
                                 shapesJson(frame.shapes, true)}));
    std::vector<RecordedFrame>& frames = kinds_[kind].frames;
    if (!frameIndices_.contains({kind, key})) {
        if (std::ssize(frames) == limits::recordedFrames)
            throw std::invalid_argument(
                ("it has more than the limit of " + counted(limits::recordedFrames, "frame"))
                    .toStdString());
        frameIndices_.insert({kind, key}, static_cast<int>(frames.size()));
        frames.push_back(frame);
    }
    return {{kind,
             frameIndices_.value({kind, key}),
             drawing->toObject,
             frame.pivot,
             {0, 0, frame.source.width, frame.source.height}}};
}

std::vector<ShownFrame> RecordedArt::addTileLayers(const LoggedLook& look) {
    ReadContext reading;
    // Its paths are resolved as if it were one of the project's own scenes.
    const Level level = godot::readGodotLevel(
        readFile(look.tiles), header_.project + '/' + toKindId(look.kind) + ".recorded.tscn", {},
        reading);
    Scene scene{.settings = {.engine = header_.engine, .test = PairTest::Hitboxes}};
    for (const LevelLayer& layer : level.layers) {
        if (layer.unreadPart)
            throw InputError(*layer.unreadPart);
        if (layer.kind != LayerKind::Tiles || layer.sprites.empty() || !layer.guess.imported ||
            layer.key.startsWith(occluderGroup()))
            continue;
        Sprite sprite = layer.sprites.front();
        sprite.collides = layer.guess.collides;
        sprite.source = {};
        std::get<LayerArt>(sprite.art).solidBy = layer.guess.solidBy;
        if (layer.guess.solidBy != SolidBy::Pixels)
            sprite.loaded.collision = getLayerSolidPicture(level, layer.key, layer.guess.solidBy);
        if (sprite.collides || sprite.loaded.picture->box().area() <= largestDrawnArea)
            scene.sprites.push_back(std::move(sprite));
    }
    std::vector<ShownFrame> shown;
    for (Sprite sprite : selfContained(scene).sprites) {
        if (!spendPixels(std::get<EmbeddedArt>(sprite.art).image))
            break;
        // The scene is written many times while the game runs, and its pictures are encoded once.
        for (ArtSource* source : {&sprite.art, &sprite.ownMask.source})
            if (auto* embedded = std::get_if<EmbeddedArt>(source))
                embedded->uri = pngDataUri(embedded->image);
        const int kind = addKind(look.kind);
        shown.push_back(
            {kind, -1, toAffine(sprite.pose), sprite.pose.origin, sprite.loaded.picture->box()});
        kinds_[kind].tileLayer = std::move(sprite);
    }
    return shown;
}

const std::vector<ShownFrame>& RecordedArt::show(const QString& kind, int look) {
    const auto [entry, isNew] = shown_.try_emplace({look, kind});
    if (!isNew)
        return entry->second;
    const LoggedLook& logged = findLook(look);
    const QString name = kind.isEmpty() ? logged.kind : kind;
    const auto warn = [&](const QString& cause) {
        reading_.warn({}, inQuotes(name) + " is left out of some ticks: " + cause);
    };
    try {
        entry->second = logged.tiles.isEmpty() ? addFrame(name, logged) : addTileLayers(logged);
    } catch (const std::invalid_argument& error) {
        warn(error.what());
    } catch (const InputError& error) {
        warn(error.problem().cause);
    }
    return entry->second;
}

} // namespace hitscope
