#include <hitscope/formats/image/decoders.h>

#include <hitscope/formats/image/compose.h>
#include <hitscope/scene/phrases.h>

#include <QBuffer>
#include <QColorSpace>
#include <QImageReader>

#include <stb_image.h>

namespace hitscope {

int EncodedImage::admit(std::int64_t width, std::int64_t height, std::int64_t frames) const {
    if (frames < 1)
        fail("it has no frames");
    const std::int64_t wanted = firstFrameOnly ? 1 : frames;
    checkCount(name, wanted, limits::frames, "frame");
    reading.pixels().spend(name, width, height, wanted);
    if (wanted < frames)
        reading.warn(name, "it has " + counted(frames, "frame") + ", and only the first is used");
    return static_cast<int>(wanted);
}

DecodedFrames decodeWithQt(const EncodedImage& source) {
    QBuffer buffer;
    buffer.setData(source.bytes);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    const QByteArray format = reader.format();
    const QString broken = "this " + QString::fromLatin1(format).toUpper() + " image is broken or cut short";
    const QSize size = reader.size();
    if (!size.isValid())
        source.fail(broken);
    source.admit(size.width(), size.height());
    // Qt's own cap refuses images well within our limit, and says nothing of why. Twice the largest image in 8 bits
    // lets in one of 16 bits, and still stops a file whose header understates its size.
    QImageReader::setAllocationLimit(2048);

    QImage image = reader.read();
    if (image.isNull())
        source.fail(broken +
                    (std::int64_t{size.width()} * size.height() > 1 << 26 ? ", or too large for the memory" : ""));
    if (format == "jpeg" && source.bytes.lastIndexOf("\xff\xd9") < source.bytes.lastIndexOf("\xff\xda"))
        source.reading.warn(source.name, "the file is cut short, so a part of the picture is made up");
    // Qt counts a TIFF's pages from wherever the device stands.
    buffer.seek(0);
    if (const int images = QImageReader(&buffer, format).imageCount(); images > 1)
        source.reading.warn(source.name, "it holds " + counted(images, "image") + ", and only the first is read");

    const bool hasAlpha = image.hasAlphaChannel();
    image.setColorSpace({});
    image.convertTo(QImage::Format_ARGB32);
    if (image.format() != QImage::Format_ARGB32)
        throw std::bad_alloc();
    return {.images = {image}, .hasAlpha = hasAlpha};
}

DecodedFrames decodeWithStb(const EncodedImage& source) {
    int width = 0;
    int height = 0;
    int channels = 0;
    stbi_uc* bits = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(source.bytes.constData()),
                                          static_cast<int>(source.bytes.size()), &width, &height, &channels, 4);
    if (bits == nullptr)
        source.fail("the image is broken, or too large for the memory");
    QImage image(bits, width, height, QImage::Format_RGBA8888, stbi_image_free, bits);
    image.convertTo(QImage::Format_ARGB32);
    return {.images = {image}, .hasAlpha = channels % 2 == 0};
}

DecodedFrames decodeFrames(const EncodedImage& source) {
    if (source.bytes.isEmpty())
        source.fail("the file is empty");
    switch (formatOf(source.bytes, source.name)) {
    case FileFormat::Png:
        return decodePng(source);
    case FileFormat::Gif:
        return decodeGif(source);
    case FileFormat::WebP:
        return decodeWebP(source);
    case FileFormat::Tga:
        return decodeTga(source);
    case FileFormat::Svg:
        return decodeSvg(source);
    case FileFormat::Aseprite:
        return decodeAseprite(source);
    case FileFormat::OtherImage:
        return decodeWithQt(source);
    default:
        source.fail(source.bytes.startsWith("version https://git-lfs")
                        ? "this is a Git LFS pointer, not the file itself; run git lfs pull"
                        : "the image is broken or of an unknown kind");
    }
}

void FrameStack::add(const QImage& patch, Point at, bool blends, Disposal disposal, int milliseconds) {
    QImage frame = canvas_.copy();
    if (frame.isNull())
        throw std::bad_alloc();
    if (blends)
        drawOver(frame, patch, at);
    else
        copyTexels(frame, patch, at);
    frames_.images.push_back(frame);
    frames_.milliseconds.push_back(milliseconds);
    if (disposal == Disposal::Keep)
        canvas_ = frame;
    else if (disposal == Disposal::Clear)
        clearTexels(canvas_, toBox(patch.rect()).moved(at));
}

Animation taggedAnimation(const QString& name, int first, int last, bool reversed, bool bounces) {
    Animation animation{name};
    for (int frame = first; frame <= last; ++frame)
        animation.frames.push_back(reversed ? first + last - frame : frame);
    for (int index = last - first - 1; bounces && index > 0; --index)
        animation.frames.push_back(animation.frames[index]);
    return animation;
}

} // namespace hitscope
