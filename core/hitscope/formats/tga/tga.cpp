#include <hitscope/formats/image/decoders.h>

#include <hitscope/formats/image/compose.h>
#include <hitscope/io/byte_reader.h>

#include <span>

// Qt's reader takes no RLE, no palette and no file without a footer.

namespace hitscope {
namespace {

constexpr int tgaHeaderBytes = 18;

/// Reads its fields from `bytes`, in the file's order.
struct TgaHeader {
    ByteReader& bytes;
    int idBytes = bytes.byte();
    int hasPalette = bytes.byte();
    int type = bytes.byte();
    int firstColour = bytes.little<quint16>();
    int colours = bytes.little<quint16>();
    int colourBits = bytes.byte();
    quint32 origin = bytes.little<quint32>();
    int width = bytes.little<quint16>();
    int height = bytes.little<quint16>();
    int pixelBits = bytes.byte();
    int descriptor = bytes.byte();

    bool isRunLengthEncoded() const { return type > 8; }
    bool isIndexed() const { return type % 8 == 1; }
    int alphaBits() const { return descriptor & 0x0f; }
    bool runsRightToLeft() const { return (descriptor & 0x10) != 0; }
};

/// Throws if the pixel data is cut short, because stb_image silently fills in what is missing.
void checkTgaLength(const TgaHeader& header, ByteReader& bytes) {
    const int pixelBytes = (header.pixelBits + 7) / 8;
    const int paletteBytes = header.hasPalette * header.colours * ((header.colourBits + 7) / 8);
    bytes.take(header.idBytes + paletteBytes);
    std::int64_t left = std::int64_t{header.width} * header.height;
    while (header.isRunLengthEncoded() && left > 0) {
        const int packet = bytes.byte();
        const std::int64_t count = std::min<std::int64_t>(packet % 128 + 1, left);
        bytes.take((packet >= 128 ? 1 : count) * pixelBytes);
        left -= count;
    }
    bytes.take(left * pixelBytes);
}

} // namespace

static bool looksLikeTga(const FileSample& file) {
    if (file.bytes.size() < tgaHeaderBytes)
        return false;
    ByteReader fields(file.bytes, {});
    const TgaHeader header{fields};
    const auto isDepth = [](int bits) {
        return bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32;
    };
    const bool hasKnownType = header.type < 12 && header.type % 8 >= 1 && header.type % 8 <= 3;
    if (!hasKnownType || header.hasPalette > 1)
        return false;
    const bool hasValidPalette =
        header.hasPalette == 1 ? isDepth(header.colourBits) : !header.isIndexed();
    return hasValidPalette && header.width > 0 && header.height > 0 && isDepth(header.pixelBits) &&
           header.descriptor < 0x40;
}

static DecodedFrames decodeTga(const EncodedImage& source) {
    ByteReader fields(source.bytes, source.name);
    const TgaHeader header{fields};
    source.checkLimits(header.width, header.height);
    checkTgaLength(header, fields);
    // stb_image reads past the end of a palette that is empty or starts later.
    if (header.isIndexed() && (header.colours == 0 || header.firstColour != 0))
        source.fail(
            "a TGA palette that does not start at colour 0 is not read; save the image as PNG");

    DecodedFrames decoded = decodeWithStb(source);
    QImage& image = decoded.images.front();
    bool& hasAlpha = decoded.hasAlpha;
    flipImage(image, header.runsRightToLeft(), false);

    QRgb* const texels = editTexelRow(image, 0);
    const std::span all(texels, static_cast<std::size_t>(image.width()) * image.height());
    // Some programs write a fourth byte of zeros, and declare no alpha.
    if (hasAlpha && header.alphaBits() == 0 &&
        std::ranges::all_of(all, [](QRgb texel) { return qAlpha(texel) == 0; })) {
        for (QRgb& texel : all)
            texel |= ~RGB_MASK;
        hasAlpha = false;
    }
    if (!hasAlpha && header.alphaBits() == 1)
        source.reading.warn(source.name,
                            "the one-bit alpha of a 16-bit TGA is not read; save it with 32 bits");
    return decoded;
}

extern const Format tgaFormat{.title = "a TGA image",
                              .kinds = {FileKind::Art},
                              .sniff = looksLikeTga,
                              .otherSuffixes = "tga",
                              .decode = decodeTga};

} // namespace hitscope
