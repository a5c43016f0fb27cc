#include <hitscope/formats/godot/texture.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/image/decoders.h>

#include <QFileInfo>
#include <QPainter>

namespace hitscope::godot {
namespace {

class PaintedPicture final : public Picture {
public:
    PaintedPicture(const Box& box, std::function<void(QPainter&)> paint)
        : Picture(box.width, box.height), corner_(box.topLeft()), paint_(std::move(paint)) {}

    QImage read(const Box& part) const override {
        QImage image = blankImage(part.width, part.height);
        QPainter painter(&image);
        painter.translate(-corner_.x - part.x, -corner_.y - part.y);
        paint_(painter);
        painter.end();
        return image;
    }

private:
    Point corner_;
    std::function<void(QPainter&)> paint_;
};

QImage limitSize(const QImage& image, int side) {
    const int longest = std::max(image.width(), image.height());
    if (side <= 0 || longest <= side)
        return image;
    const auto shrink = [&](int length) { return std::max(length * side / longest, 1); };
    return image
        .scaled(shrink(image.width()), shrink(image.height()), Qt::IgnoreAspectRatio,
                Qt::SmoothTransformation)
        .convertToFormat(QImage::Format_ARGB32);
}

} // namespace

QImage Texture::toImage() const {
    if (page.isNull() || region.width <= 0 || region.height <= 0)
        return {};
    if (region.stored == toBox(page.rect()) && region.uprightBox() == region.stored)
        return page;
    return makeRegionPicture(page, region)->read({0, 0, region.width, region.height});
}

Texture TextureReader::read(const Value& reference, int depth) {
    const Resource found = project_.resource(reference);
    if (found.section == nullptr && found.path.isEmpty())
        return {};
    const QString key = found.path + QString::number(reinterpret_cast<quintptr>(found.section));
    if (const auto known = known_.constFind(key); known != known_.cend())
        return *known;
    constexpr int maxDepth = 8;
    Texture texture;
    try {
        if (found.section == nullptr)
            texture = readImage(found.path, reference.file->path);
        else if (found.type == "CanvasTexture" && depth < maxDepth)
            texture = read(found["diffuse_texture"], depth + 1);
        else if (found.type == "AtlasTexture" && depth < maxDepth)
            texture = readAtlasPart(found, depth);
        else
            reference.fail("this texture is not an image file, but of the type " +
                           inQuotes(found.type));
    } catch (const InputError& error) {
        texture = {.name = QFileInfo(found.path).completeBaseName(), .failure = error.problem()};
    }
    texture.key = key;
    known_.insert(key, texture);
    return texture;
}

Texture TextureReader::readImage(const QString& path, const QString& referrer) {
    ReadContext& reading = project_.reading();
    const QString reference = makeRelativeReference(path, findReferenceFolder(referrer));
    const QString file = reading.locate(reference, referrer, "image");
    const SettingValues settings = project_.readImportSettings(file);
    const double scale = std::min(settings.value("svg/scale", "1").toDouble(), 100.0);
    const bool isScaledSvg = scale > 0 && scale != 1 && file.endsWith(".svg", Qt::CaseInsensitive);
    const QImage decoded =
        isScaledSvg ? decodeFrames({reading.bytes(file), file, reading, true, scale}).images.front()
                    : reading.image(reference, referrer);
    const QImage image = limitSize(
        decoded, settings.value("process/size_limit", settings.value("size_limit")).toInt());
    return {image, makeUntrimmedRegion(toBox(image.rect())), QFileInfo(path).completeBaseName()};
}

Texture TextureReader::readAtlasPart(const Resource& atlas, int depth) {
    Texture part = read(atlas["atlas"], depth + 1);
    const Box margin = readTexelRect(atlas["margin"]);
    if (const Box region = readTexelRect(atlas["region"]); !region.empty())
        part.region = cropRegion(part.region, region);
    part.region.offset = part.region.offset + margin.topLeft();
    part.region.width = std::clamp(part.region.width + margin.width, 0, limits::side);
    part.region.height = std::clamp(part.region.height + margin.height, 0, limits::side);
    part.name = atlas["resource_name"].word();
    return part;
}

std::pair<Vec2, Vec2> readRect(const Value& rect) {
    if (!rect)
        return {};
    const std::vector<double>& all = rect.requireNumbers(4);
    return {{all[0], all[1]}, {all[2], all[3]}};
}

Box readTexelRect(const Value& rect) {
    const auto [corner, size] = readRect(rect);
    if (std::max(std::abs(size.x), std::abs(size.y)) > limits::side)
        rect.fail("a side is past the limit of " + grouped(limits::side) + " px");
    return {qRound(corner.x), qRound(corner.y), qRound(size.x), qRound(size.y)};
}

Region cropRegion(const Region& whole, const Box& part) {
    const Box shared = intersection(whole.uprightBox(), part);
    return {.stored = shared.moved(whole.stored.topLeft() - whole.offset),
            .offset = shared.topLeft() - part.topLeft(),
            .width = std::max(part.width, 1),
            .height = std::max(part.height, 1)};
}

QRgb readColour(const Value& colour) {
    const auto channel = [&](std::size_t index) {
        const double share = index < colour.numbers.size() ? colour.numbers[index] : 1;
        return share > 0 ? qRound(255 * std::min(share, 1.0)) : 0;
    };
    return qRgba(channel(0), channel(1), channel(2), channel(3));
}

PicturePtr makePaintedPicture(const Box& box, std::function<void(QPainter&)> paint) {
    return std::make_shared<PaintedPicture>(box, std::move(paint));
}

} // namespace hitscope::godot
