#include <hitscope/formats/png/png_writer.h>

#include <QScopeGuard>
#include <QtEndian>

#include <zlib.h>

namespace hitscope {
namespace {

constexpr int stripHeight = 256;

/// Deflate blocks that end on a whole byte, so that those of the next strip can follow them.
struct CompressedStrip {
    QByteArray blocks{};
    uLong checksum = 1;
    z_off_t rawSize = 0;
};

CompressedStrip compressStrip(QImage strip) {
    strip.convertTo(QImage::Format_RGBA8888);
    z_stream stream{};
    // Level 6 takes two to three times as long, for a file that is up to a fifth smaller.
    if (strip.isNull() ||
        deflateInit2(&stream, 3, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const auto end = qScopeGuard([&] { deflateEnd(&stream); });

    const std::size_t rowBytes = std::size_t{4} * strip.width();
    // Each row starts with its filter, 0. Maps repeat their textures, so they pack best unfiltered.
    std::vector<Bytef> row(1 + rowBytes);
    std::vector<Bytef> output(deflateBound(&stream, row.size()) + (1 << 16));
    CompressedStrip result;
    for (int y = 0; y < strip.height(); ++y) {
        std::copy_n(strip.constScanLine(y), rowBytes, row.data() + 1);
        result.checksum = adler32(result.checksum, row.data(), static_cast<uInt>(row.size()));
        result.rawSize += static_cast<z_off_t>(row.size());
        stream.next_in = row.data();
        stream.avail_in = static_cast<uInt>(row.size());
        do {
            stream.next_out = output.data();
            stream.avail_out = static_cast<uInt>(output.size());
            deflate(&stream, y + 1 == strip.height() ? Z_SYNC_FLUSH : Z_NO_FLUSH);
            result.blocks.append(reinterpret_cast<const char*>(output.data()),
                                 stream.next_out - output.data());
        } while (stream.avail_out == 0);
    }
    return result;
}

} // namespace

QByteArray toBigEndianBytes(quint32 value) {
    QByteArray bytes(4, 0);
    qToBigEndian(value, bytes.data());
    return bytes;
}

QByteArray makePngChunk(const QByteArray& type, const QByteArray& data) {
    const QByteArray body = type + data;
    const auto checksum =
        crc32(0, reinterpret_cast<const Bytef*>(body.constData()), static_cast<uInt>(body.size()));
    return toBigEndianBytes(data.size()) + body + toBigEndianBytes(checksum);
}

QByteArray encodePngInStrips(const Box& area, const std::function<QImage(const Box&)>& draw,
                             const Progress& progress) {
    std::vector<CompressedStrip> strips((area.height + stripHeight - 1) / stripHeight);
    parallelFor(strips.size(), progress, [&](std::size_t index) {
        const int top = area.y + static_cast<int>(index) * stripHeight;
        strips[index] =
            compressStrip(draw(intersection(area, {area.x, top, area.width, stripHeight})));
    });

    const QByteArray eightBitRgba = QByteArray::fromHex("0806000000");
    const QByteArray zlibHeader = QByteArray::fromHex("785e");
    const QByteArray emptyLastBlock = QByteArray::fromHex("0300");
    QByteArray png = "\x89PNG\r\n\x1a\n";
    png += makePngChunk("IHDR", toBigEndianBytes(area.width) + toBigEndianBytes(area.height) +
                                    eightBitRgba);
    png += makePngChunk("IDAT", zlibHeader);
    uLong checksum = 1;
    for (CompressedStrip& strip : strips) {
        png += makePngChunk("IDAT", std::exchange(strip.blocks, {}));
        checksum = adler32_combine(checksum, strip.checksum, strip.rawSize);
    }
    png += makePngChunk("IDAT", emptyLastBlock + toBigEndianBytes(checksum));
    png += makePngChunk("IEND", {});
    return png;
}

} // namespace hitscope
