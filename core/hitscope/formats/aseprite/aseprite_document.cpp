#include <hitscope/formats/aseprite/aseprite_document.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/byte_reader.h>

namespace hitscope::aseprite {
namespace {

enum ChunkType {
    OldPaletteChunk = 0x0004,
    SixBitPaletteChunk = 0x0011,
    LayerChunk = 0x2004,
    CelChunk = 0x2005,
    TagsChunk = 0x2018,
    PaletteChunk = 0x2019,
    UserDataChunk = 0x2020,
    SliceChunk = 0x2022,
    TilesetChunk = 0x2023,
};

enum CelType { RawCel, LinkedCel, CompressedCel, TilemapCel };

int readWord(ByteReader& bytes) {
    return bytes.little<quint16>();
}

QString readString(ByteReader& bytes) {
    return QString::fromUtf8(bytes.take(readWord(bytes)));
}

class DocumentReader {
public:
    explicit DocumentReader(const EncodedImage& source) : source_(source) {}

    Document read() {
        ByteReader file(source_.bytes, source_.name);
        const int count = readHeader(file.part(128));
        for (int index = 0; index < count; ++index)
            readFrame(file.part(std::int64_t{file.little<quint32>()} - 4));
        return std::move(document_);
    }

private:
    int readHeader(ByteReader header) {
        header.take(6);
        statedFrames_ = readWord(header);
        document_.width = readWord(header);
        document_.height = readWord(header);
        const int depth = readWord(header);
        if (depth != 8 && depth != 16 && depth != 32)
            source_.fail(
                QString("its pixels have %1 bits, and Aseprite's have 8, 16 or 32").arg(depth));
        document_.pixelBytes = depth / 8;
        const auto flags = header.little<quint32>();
        layersHaveOpacity_ = (flags & 1) != 0;
        document_.composesGroups = (flags & 2) != 0;
        milliseconds_ = readWord(header);
        header.take(8);
        document_.transparentIndex = header.byte();
        header.take(5);
        const int pixelWidth = header.byte();
        const int pixelHeight = header.byte();
        if (pixelWidth != pixelHeight && pixelWidth * pixelHeight != 0)
            source_.reading.warn(
                source_.name, QString("its pixel ratio of %1:%2 is not applied; scale the sprite")
                                  .arg(pixelWidth)
                                  .arg(pixelHeight));
        return source_.checkLimits(document_.width, document_.height, statedFrames_);
    }

    void readFrame(ByteReader bytes) {
        if (readWord(bytes) != 0xf1fa)
            source_.fail(QString("frame %1 is broken").arg(document_.frames.size()));
        const quint32 shortCount = readWord(bytes);
        const int milliseconds = readWord(bytes);
        bytes.take(2);
        const auto longCount = bytes.little<quint32>();
        document_.frames.push_back({milliseconds > 0 ? milliseconds : milliseconds_});
        const Palette before = palette_;
        for (quint32 left = longCount != 0 ? longCount : shortCount; left > 0; --left) {
            ByteReader chunk = bytes.part(std::int64_t{bytes.little<quint32>()} - 4);
            readChunk(readWord(chunk), chunk);
        }
        if (!sharedPalette_ || palette_ != before)
            sharedPalette_ = std::make_shared<Palette>(palette_);
        document_.frames.back().palette = sharedPalette_;
    }

    void readChunk(int type, ByteReader& chunk) {
        const bool followsSlice = lastChunk_ == SliceChunk;
        lastChunk_ = type;
        switch (type) {
        case UserDataChunk:
            if (followsSlice && chunk.left() >= 6 && (chunk.little<quint32>() & 1) != 0)
                document_.slices.back().text = readString(chunk);
            return;
        case OldPaletteChunk:
        case SixBitPaletteChunk:
            if (!hasNewPalette_)
                readOldPalette(chunk, type == SixBitPaletteChunk ? 63 : 255);
            return;
        case PaletteChunk:
            return readPalette(chunk);
        case LayerChunk:
            return readLayer(chunk);
        case CelChunk:
            return readCel(chunk);
        case TagsChunk:
            return readTags(chunk);
        case SliceChunk:
            return readSlice(chunk);
        case TilesetChunk:
            return readTileset(chunk);
        default:
            // Colour profiles and the like change no pixel.
            return;
        }
    }

    void readOldPalette(ByteReader& chunk, int brightest) {
        const auto readChannel = [&] { return std::min(chunk.byte() * 255 / brightest, 255); };
        for (int packets = readWord(chunk), index = 0; packets > 0; --packets) {
            index += chunk.byte();
            // A count of 0 means 256 colours.
            const int statedCount = chunk.byte();
            for (int left = statedCount == 0 ? 256 : statedCount; left > 0; --left, ++index) {
                const std::array colour{readChannel(), readChannel(), readChannel()};
                if (index < 256)
                    palette_[index] = qRgb(colour[0], colour[1], colour[2]);
            }
        }
    }

    void readPalette(ByteReader& chunk) {
        hasNewPalette_ = true;
        chunk.take(4);
        const auto first = chunk.little<quint32>();
        const auto last = chunk.little<quint32>();
        chunk.take(8);
        for (quint32 index = first; index <= std::min(last, 255U); ++index) {
            const bool hasName = (readWord(chunk) & 1) != 0;
            const std::array colour{chunk.byte(), chunk.byte(), chunk.byte(), chunk.byte()};
            palette_[index] = qRgba(colour[0], colour[1], colour[2], colour[3]);
            if (hasName)
                readString(chunk);
        }
    }

    void readLayer(ByteReader& chunk) {
        constexpr int visible = 1;
        constexpr int background = 8;
        constexpr int reference = 64;
        const int flags = readWord(chunk);
        const int type = readWord(chunk);
        const int level = readWord(chunk);
        chunk.take(4);
        Layer layer{.shown = (flags & (visible | reference)) == visible,
                    .isBackground = (flags & background) != 0,
                    .isGroup = type == 1,
                    .blendMode = readWord(chunk)};
        const int opacity = chunk.byte();
        if (!layer.isBackground && document_.pixelBytes > 1 &&
            (layer.isGroup ? document_.composesGroups : layersHaveOpacity_))
            layer.opacity = opacity;
        chunk.take(3);
        layer.name = readString(chunk);
        if (type == 2)
            layer.tileset = chunk.little<quint32>();
        if (type > 2)
            source_.reading.warn(source_.name,
                                 "the layer " + inQuotes(layer.name) + " is of an unknown kind");

        const int index = static_cast<int>(document_.layers.size());
        checkCount(source_.name, index + 1, limits::layers, "layer");
        if (level >= limits::nesting)
            source_.fail(QString("its groups are nested deeper than the limit of %1 levels")
                             .arg(limits::nesting));
        openGroups_.resize(std::min<std::size_t>(level, openGroups_.size()));
        if (openGroups_.empty()) {
            layer.path = layer.name;
            document_.topLayers.push_back(index);
        } else {
            Layer& group = document_.layers[openGroups_.back()];
            layer.path = group.path.left(limits::nameLength) + '/' + layer.name;
            group.children.push_back(index);
        }
        if (layer.isGroup)
            openGroups_.push_back(index);
        document_.layers.push_back(std::move(layer));
    }

    void readCel(ByteReader& chunk) {
        const int layer = readWord(chunk);
        Cel cel{{chunk.little<qint16>(), chunk.little<qint16>()}, chunk.byte()};
        const int type = readWord(chunk);
        cel.zIndex = chunk.little<qint16>();
        chunk.take(5);
        const QString where = QString("a cel of frame %1").arg(document_.frames.size() - 1);
        if (std::cmp_greater_equal(layer, document_.layers.size()))
            source_.fail(where + " belongs to no layer");
        if (type == LinkedCel) {
            const std::size_t frame = readWord(chunk);
            if (frame >= document_.frames.size() || !document_.frames[frame].cels.contains(layer))
                source_.fail(where + " is linked to one that does not come before it");
            cel.data = document_.frames[frame].cels[layer].data;
        } else if (type <= TilemapCel) {
            cel.data = {
                .width = readWord(chunk), .height = readWord(chunk), .compressed = type != RawCel};
            if (type == TilemapCel) {
                const auto readMask = [&] { return chunk.little<quint32>(); };
                cel.data.masks = {readWord(chunk) / 8, readMask(), readMask(), readMask(),
                                  readMask()};
                chunk.take(10);
                if (cel.data.masks->bytes != 1 && cel.data.masks->bytes != 2 &&
                    cel.data.masks->bytes != 4)
                    source_.fail(where + " has tiles of an unknown size");
            }
            const std::int64_t rawSize =
                std::int64_t{cel.data.width} * cel.data.height * document_.pixelBytes;
            cel.data.bytes = chunk.take(type == RawCel ? rawSize : chunk.left());
        } else {
            source_.reading.warn(source_.name, where + " is of an unknown kind, and is left out");
        }
        if (cel.data.width > 0 && cel.data.height > 0)
            document_.frames.back().cels[layer] = cel;
    }

    void readTags(ByteReader& chunk) {
        const int count = readWord(chunk);
        chunk.take(8);
        for (int index = 0; index < count && !source_.firstFrameOnly; ++index) {
            const int first = readWord(chunk);
            const int last = std::min(readWord(chunk), statedFrames_ - 1);
            const int direction = chunk.byte();
            chunk.take(12);
            const QString name = readString(chunk);
            taggedFrames_ += std::max(last - first + 1, 1);
            checkCount(source_.name, taggedFrames_, limits::frames, "tagged frame");
            if (first <= last)
                document_.tags.push_back(
                    makeTagAnimation(name, first, last, direction % 2 == 1, direction >= 2));
            else
                source_.reading.warn(source_.name,
                                     "the tag " + inQuotes(name) + " covers no frame");
        }
    }

    void readSlice(ByteReader& chunk) {
        const auto keys = chunk.little<quint32>();
        const auto flags = chunk.little<quint32>();
        chunk.take(4);
        Slice& slice = document_.slices.emplace_back(Slice{readString(chunk)});
        const auto readCoordinate = [&] {
            return std::clamp(chunk.little<qint32>(), -limits::coordinate, limits::coordinate);
        };
        for (quint32 left = keys; left > 0; --left) {
            Slice::Key& key = slice.keys[readCoordinate()];
            key.bounds = {readCoordinate(), readCoordinate(), readCoordinate(), readCoordinate()};
            chunk.take((flags & 1) != 0 ? 16 : 0);
            if ((flags & 2) != 0)
                key.pivot = toVec({readCoordinate(), readCoordinate()});
        }
    }

    void readTileset(ByteReader& chunk) {
        const auto id = chunk.little<quint32>();
        const auto flags = chunk.little<quint32>();
        Tileset tileset{chunk.little<quint32>(), readWord(chunk), readWord(chunk)};
        chunk.take(16);
        readString(chunk);
        chunk.take((flags & 1) != 0 ? 8 : 0);
        if ((flags & 2) == 0)
            return;
        tileset.bytes = chunk.take(chunk.little<quint32>());
        document_.tilesets[id] = tileset;
    }

    const EncodedImage& source_;
    Document document_;
    int statedFrames_ = 0;
    int milliseconds_ = 0;
    std::int64_t taggedFrames_ = 0;
    bool layersHaveOpacity_ = false;
    bool hasNewPalette_ = false;
    Palette palette_{};
    std::shared_ptr<const Palette> sharedPalette_;
    std::vector<int> openGroups_;
    int lastChunk_ = 0;
};

} // namespace

Document readDocument(const EncodedImage& source) {
    return DocumentReader(source).read();
}

} // namespace hitscope::aseprite
