#include <hitscope/formats/image/decoders.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/png/map_images.h>
#include <hitscope/formats/png/png_writer.h>
#include <hitscope/io/byte_reader.h>

#include <zlib.h>

namespace hitscope {
namespace {

constexpr int pngSignatureBytes = 8;

struct ApngFrame {
    Box area{};
    int milliseconds = 0;
    Disposal disposal = Disposal::Keep;
    bool blends = false;
    QByteArray data{};
};

/// Qt reads only still PNGs, so each frame of an animated one is made into a still PNG of its own.
struct Apng {
    QByteArray header;
    /// The palette and the transparent colours.
    QByteArray sharedChunks;
    bool hasTransparentColour = false;
    std::int64_t statedFrames = 0;
    std::vector<ApngFrame> frames;
    bool complete = false;
};

ApngFrame readFrameControl(ByteReader data) {
    data.take(4);
    const auto length = [&] {
        return static_cast<int>(std::min<quint32>(data.big<quint32>(), limits::coordinate));
    };
    const int width = length();
    const int height = length();
    ApngFrame frame{{length(), length(), width, height}};
    const int numerator = data.big<quint16>();
    const int denominator = data.big<quint16>();
    frame.milliseconds = qRound(1000.0 * numerator / (denominator == 0 ? 100 : denominator));
    frame.disposal = static_cast<Disposal>(std::min(data.byte(), 2));
    frame.blends = data.byte() != 0;
    return frame;
}

Apng splitChunks(const EncodedImage& source) {
    Apng file;
    ByteReader chunks(source.bytes, source.name);
    chunks.take(pngSignatureBytes);
    while (chunks.left() >= 12 && !file.complete) {
        const std::int64_t size = chunks.big<quint32>();
        const QByteArrayView type = chunks.take(4);
        if (size + 4 > chunks.left() || (type == "IDAT" && file.statedFrames == 0))
            break;
        ByteReader data = chunks.part(size);
        chunks.take(4);
        if (type == "IHDR" && file.header.isEmpty()) {
            file.header = data.take(13).toByteArray();
        } else if ((type == "PLTE" || type == "tRNS") && size <= 768 &&
                   file.sharedChunks.size() < 2048) {
            file.hasTransparentColour = file.hasTransparentColour || type == "tRNS";
            file.sharedChunks += makePngChunk(type.toByteArray(), data.take(size).toByteArray());
        } else if (type == "acTL") {
            file.statedFrames = data.big<quint32>();
        } else if (type == "fcTL") {
            checkCount(source.name, std::ssize(file.frames) + 1, limits::frames, "frame");
            file.frames.push_back(readFrameControl(data));
        } else if ((type == "IDAT" || type == "fdAT") && !file.frames.empty()) {
            data.take(type == "fdAT" ? 4 : 0);
            file.frames.back().data += data.take(data.left());
        }
        file.complete = type == "IEND";
    }
    if (!file.complete && !file.frames.empty() && file.frames.back().data.isEmpty())
        file.frames.pop_back();
    return file;
}

DecodedFrames decodeStillPng(const EncodedImage& source, const Apng& file, QSize size) {
    // Qt scrambles 16-bit RGB that has a transparent colour.
    if (!file.hasTransparentColour || file.header.mid(8, 2) != "\x10\x02")
        return decodeWithQt(source);
    source.checkLimits(size.width(), size.height());
    return {.images = decodeWithStb(source).images};
}

} // namespace

static DecodedFrames decodePng(const EncodedImage& source) {
    const Apng file = splitChunks(source);
    if (file.header.isEmpty())
        source.fail("this PNG image is broken or cut short");
    const auto readSide = [&](int at) {
        return std::min<quint32>(qFromBigEndian<quint32>(file.header.constData() + at), INT_MAX);
    };
    const QSize size(readSide(0), readSide(4));
    // Check the size limit first, because Qt would only report an oversized file as broken.
    PixelBudget().spend(source.name, size.width(), size.height());
    if (file.statedFrames == 0 || file.frames.empty())
        return decodeStillPng(source, file, size);

    const int count = source.checkLimits(size.width(), size.height(), std::ssize(file.frames));
    if (std::ssize(file.frames) < file.statedFrames)
        source.reading.warn(source.name, QString("the file is cut short: it has %1 of its %2")
                                             .arg(grouped(std::ssize(file.frames)),
                                                  counted(file.statedFrames, "frame")));
    const Box canvas{0, 0, size.width(), size.height()};
    FrameCompositor compositor{blankImage(canvas.width, canvas.height)};
    for (int index = 0; index < count; ++index) {
        source.reading.progress().report(static_cast<double>(index) / count);
        const ApngFrame& frame = file.frames[index];
        if (frame.area.empty() || !canvas.encloses(frame.area))
            source.fail(QString("frame %1 does not lie within the image").arg(index));
        const QByteArray still =
            source.bytes.left(pngSignatureBytes) +
            makePngChunk("IHDR", toBigEndianBytes(frame.area.width) +
                                     toBigEndianBytes(frame.area.height) + file.header.mid(8)) +
            file.sharedChunks + makePngChunk("IDAT", frame.data) + makePngChunk("IEND", {});
        ReadContext patchReading;
        const DecodedFrames patch =
            decodeStillPng({still, source.name, patchReading}, file, toRect(frame.area).size());
        if (patch.hasAlpha || frame.disposal != Disposal::Keep)
            compositor.frames.hasAlpha = true;
        compositor.add(patch.images.front(), frame.area.topLeft(), frame.blends, frame.disposal,
                       frame.milliseconds);
    }
    return std::move(compositor.frames);
}

extern const Format pngFormat{
    .title = "a PNG image",
    .kinds = {FileKind::Art},
    .sniff = [](const FileSample& file) { return file.bytes.startsWith("\x89PNG"); },
    .otherSuffixes = "png apng",
    .decode = decodePng,
    .mapWriters = {&obstacleMaskWriter, &mapPictureWriter}};

} // namespace hitscope
