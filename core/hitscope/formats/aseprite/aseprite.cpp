#include <hitscope/formats/aseprite/aseprite_document.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/image/compose.h>
#include <hitscope/io/inflate.h>

#include <QtEndian>

namespace hitscope::aseprite {
namespace {

/// Flattens frames as Aseprite's own export does.
class Compositor {
public:
    Compositor(const EncodedImage& source, const Document& document)
        : source_(source), document_(document) {}

    /// Estimates the pixels and tiles to draw, and throws before drawing if they pass the limits.
    void checkCost() const {
        std::int64_t pixels = 0;
        std::int64_t tiles = 0;
        const std::int64_t canvas = std::int64_t{document_.width} * document_.height;
        const std::int64_t fadedGroups =
            std::ranges::count_if(document_.layers, [](const Layer& layer) {
                return layer.isGroup && layer.opacity < 255;
            });
        // A tile that only reaches into the canvas is decoded whole.
        std::int64_t tiledCanvas = canvas;
        for (const auto& [id, tileset] : document_.tilesets)
            tiledCanvas = std::max(tiledCanvas, std::int64_t{document_.width + 2 * tileset.width} *
                                                    (document_.height + 2 * tileset.height));
        for (const Frame& frame : document_.frames) {
            pixels += fadedGroups * canvas + std::ssize(document_.layers) * 16;
            for (const auto& [layer, cel] : frame.cels) {
                const std::int64_t area = std::int64_t{cel.data.width} * cel.data.height;
                pixels += cel.data.masks ? tiledCanvas : area;
                tiles += cel.data.masks ? area : 0;
            }
            checkCount(source_.name, pixels, limits::composedPixels, "layered pixel");
            checkCount(source_.name, tiles, limits::levelTiles, "tile");
        }
    }

    QImage flatten(int frame) {
        frame_ = &document_.frames[frame];
        place_ = QString("frame %1").arg(frame);
        return flatten(document_.topLayers);
    }

private:
    QImage flatten(const std::vector<int>& layers) {
        std::vector<int> shown;
        collectShown(layers, shown);
        std::ranges::stable_sort(shown, {}, [&](int layer) {
            const auto cel = frame_->cels.find(layer);
            const int zIndex = cel == frame_->cels.end() ? 0 : cel->second.zIndex;
            return std::pair(layer + zIndex, zIndex);
        });
        QImage canvas = blankImage(document_.width, document_.height);
        for (const int index : shown) {
            source_.reading.progress().check();
            const Layer& layer = document_.layers[index];
            if (layer.isGroup)
                drawOver(canvas, flatten(layer.children), {}, layer.opacity);
            else
                drawCel(canvas, layer, frame_->cels.at(index));
        }
        return canvas;
    }

    void collectShown(const std::vector<int>& layers, std::vector<int>& shown) const {
        for (const int index : layers) {
            const Layer& layer = document_.layers[index];
            if (!layer.shown)
                continue;
            if (layer.isGroup && layer.opacity == 255)
                collectShown(layer.children, shown);
            else if (layer.isGroup || frame_->cels.contains(index))
                shown.push_back(index);
        }
    }

    void drawCel(QImage& canvas, const Layer& layer, const Cel& cel) {
        if (layer.blendMode != 0 && document_.pixelBytes > 1)
            source_.reading.warn(source_.name,
                                 "the blend mode of the layer " + inQuotes(layer.name) +
                                     " is drawn as Normal; this changes colour, never alpha");
        const int opacity = multiplyChannels(cel.opacity, layer.opacity);
        const CelData& data = cel.data;
        const std::int64_t size = std::int64_t{data.width} * data.height *
                                  (data.masks ? data.masks->bytes : document_.pixelBytes);
        QByteArray bytes;
        if (data.compressed)
            bytes = inflateExactly(data.bytes, Compression::Deflate, size, source_.name, place_);
        else
            bytes = QByteArray::fromRawData(data.bytes.data(), size);
        if (data.masks) {
            drawTiles(canvas, layer, cel, bytes, opacity);
            return;
        }
        const Box part = intersection({0, 0, data.width, data.height},
                                      toBox(canvas.rect()).moved(-cel.position));
        blendOnto(canvas, decodeTexels(bytes, data.width, part, layer),
                  cel.position + part.topLeft(), opacity);
    }

    void drawTiles(QImage& canvas, const Layer& layer, const Cel& cel, const QByteArray& entries,
                   int opacity) {
        const auto found =
            layer.tileset ? document_.tilesets.find(*layer.tileset) : document_.tilesets.end();
        if (found == document_.tilesets.end()) {
            source_.reading.warn(source_.name,
                                 "the layer " + inQuotes(layer.name) +
                                     " is left out, because its tileset is not in this file");
            return;
        }
        const auto& [id, tileset] = *found;
        if (!tilePixels_.contains(id)) {
            source_.reading.pixels().spend(source_.name, tileset.width, tileset.height,
                                           tileset.count);
            tilePixels_[id] = inflateExactly(tileset.bytes, Compression::Deflate,
                                             tileset.count * tileset.width * tileset.height *
                                                 document_.pixelBytes,
                                             source_.name, place_);
        }
        const TileMasks& masks = *cel.data.masks;
        for (int row = 0; row < cel.data.height; ++row)
            for (int column = 0; column < cel.data.width; ++column) {
                const Box place =
                    Box{column * tileset.width, row * tileset.height, tileset.width, tileset.height}
                        .moved(cel.position);
                std::array<char, 4> raw{};
                std::copy_n(entries.constData() +
                                (qsizetype{row} * cel.data.width + column) * masks.bytes,
                            masks.bytes, raw.data());
                const auto entry = qFromLittleEndian<quint32>(raw.data());
                const std::int64_t tile = entry & masks.id;
                if (tile >= tileset.count || !place.meets(toBox(canvas.rect())))
                    continue;
                const Box whole{0, 0, tileset.width, tileset.height};
                const QImage image =
                    decodeTexels(tilePixels_[id], tileset.width,
                                 whole.moved({0, static_cast<int>(tile * tileset.height)}), layer);
                const Flips flips{(entry & masks.diagonal) != 0, (entry & masks.horizontal) != 0,
                                  (entry & masks.vertical) != 0};
                const QImage flipped =
                    flips == Flips{} ? image
                                     : copyFlippedPart(image, whole, flips).copy(toRect(whole));
                blendOnto(canvas, flipped, place.topLeft(), opacity);
            }
    }

    /// Alpha-blends the image. Palette indices cannot be blended, so in an indexed file every texel
    /// but the transparent one replaces what is below.
    void blendOnto(QImage& canvas, const QImage& image, Point at, int opacity) const {
        if (document_.pixelBytes > 1)
            return drawOver(canvas, image, at, opacity);
        const Box shared = intersection(toBox(canvas.rect()), toBox(image.rect()).moved(at));
        for (int y = shared.y; y < shared.bottom() && !shared.empty(); ++y) {
            QRgb* row = editTexelRow(canvas, y) + shared.x;
            std::transform(row, row + shared.width, texelRow(image, y - at.y) + (shared.x - at.x),
                           row, [](QRgb below, QRgb above) { return above != 0 ? above : below; });
        }
    }

    QImage decodeTexels(const QByteArray& bytes, int width, const Box& part,
                        const Layer& layer) const {
        Palette palette = *frame_->palette;
        if (!layer.isBackground)
            palette[document_.transparentIndex] = 0;
        const int step = document_.pixelBytes;
        QImage image = blankImage(part.width, part.height);
        for (int y = 0; y < part.height; ++y) {
            const auto* from = reinterpret_cast<const quint8*>(bytes.constData()) +
                               (qsizetype{part.y + y} * width + part.x) * step;
            QRgb* row = editTexelRow(image, y);
            for (int x = 0; x < part.width; ++x, from += step) {
                if (step == 4)
                    row[x] = qRgba(from[0], from[1], from[2], from[3]);
                else if (step == 2)
                    row[x] = qRgba(from[0], from[0], from[0], from[1]);
                else
                    row[x] = palette[from[0]];
            }
        }
        return image;
    }

    const EncodedImage& source_;
    const Document& document_;
    const Frame* frame_ = nullptr;
    QString place_;
    std::map<quint32, QByteArray> tilePixels_;
};

/// Makes one layer or group the only one drawn, visible and opaque, since a mask layer is often
/// hidden or faint.
void isolateLayer(Document& document, const QString& name, const QStringList& paths,
                  const EncodedImage& source) {
    auto layer = std::ranges::find(document.layers, name, &Layer::path);
    if (layer == document.layers.end())
        layer = std::ranges::find(document.layers, name, &Layer::name);
    if (layer == document.layers.end())
        source.fail("it has no layer called " + inQuotes(name) + didYouMean(name, paths));
    layer->shown = true;
    layer->opacity = 255;
    document.topLayers = {static_cast<int>(layer - document.layers.begin())};
}

} // namespace
} // namespace hitscope::aseprite

namespace hitscope {

static DecodedFrames decodeAseprite(const EncodedImage& source) {
    aseprite::Document document = aseprite::readDocument(source);
    DecodedFrames decoded{.animations = document.tags, .slices = document.slices};
    std::ranges::transform(document.layers, std::back_inserter(decoded.layers),
                           &aseprite::Layer::path);
    if (!source.reading.layer.isEmpty() && !source.firstFrameOnly)
        aseprite::isolateLayer(document, source.reading.layer, decoded.layers, source);
    aseprite::Compositor compositor(source, document);
    compositor.checkCost();
    for (const aseprite::Frame& frame : document.frames) {
        const int index = static_cast<int>(decoded.images.size());
        source.reading.progress().report(index / static_cast<double>(document.frames.size()));
        decoded.images.push_back(compositor.flatten(index));
        decoded.milliseconds.push_back(frame.milliseconds);
    }
    decoded.hasAlpha = std::ranges::none_of(document.topLayers, [&](int layer) {
        return document.layers[layer].isBackground && document.layers[layer].shown;
    });
    return decoded;
}

extern const Format asepriteFormat{
    .title = "an Aseprite file",
    .kinds = {FileKind::Art},
    .sniff = [](const FileSample& file) { return file.bytes.mid(4, 2) == "\xe0\xa5"; },
    .otherSuffixes = "ase aseprite",
    .decode = decodeAseprite};

} // namespace hitscope
