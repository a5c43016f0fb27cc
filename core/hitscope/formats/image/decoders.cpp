#include <hitscope/formats/image/decoders.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/image/compose.h>

#include <QBuffer>
#include <QColorSpace>
#include <QImageReader>

#include <cerrno>

namespace hitscope {

namespace {

/// Ends the decoding of an image whose size is all that was wanted.
struct StopAfterMeasuring {};

bool isReadByQt(const FileSample& file) {
    QBuffer buffer;
    buffer.setData(file.bytes);
    const QByteArray name = QImageReader(&buffer).format();
    // Qt's readers for these three would skip the checks that ours make.
    return !name.isEmpty() && !name.startsWith("svg") && name != "tga" && name != "webp";
}

/// Null when the image is broken. Reading into an allocated image avoids Qt's allocation cap, which
/// is process-wide and lower than our limit.
QImage readQtImage(QImageReader& reader) {
    reader.setAutoTransform(true);
    QImage image(reader.size(), reader.imageFormat());
    return reader.read(&image) ? image : QImage();
}

/// Qt fills in what a JPEG lacks. One that lacks only its end marker decodes the same whatever
/// follows it.
bool lacksJpegPixels(const QByteArray& bytes, const QImage& decoded) {
    if (bytes.lastIndexOf("\xff\xd9") > bytes.lastIndexOf("\xff\xda"))
        return false;
    QBuffer padded;
    padded.setData(bytes + QByteArray(64, 'U'));
    QImageReader reader(&padded);
    return readQtImage(reader) != decoded;
}

} // namespace

/// Tried before the text formats, since some bytes of a photograph may look like any of them.
extern const Format binaryImageFormat{.title = "an image",
                                      .kinds = {FileKind::Art},
                                      .sniff =
                                          [](const FileSample& file) {
                                              return file.bytes.left(256).contains('\0') &&
                                                     isReadByQt(file);
                                          },
                                      .decode = decodeWithQt};

extern const Format otherImageFormat{.title = "an image",
                                     .kinds = {FileKind::Art},
                                     .sniff = isReadByQt,
                                     .otherSuffixes = "bmp jpg jpeg tif tiff ico",
                                     .decode = decodeWithQt};

void EncodedImage::fail(const QString& cause) const {
    if (errno == ENOMEM)
        throw std::bad_alloc();
    throw InputError(name, {}, cause);
}

int EncodedImage::checkLimits(std::int64_t width, std::int64_t height, std::int64_t frames) const {
    if (frames < 1)
        fail("it has no frames");
    const std::int64_t wanted = firstFrameOnly ? 1 : frames;
    checkCount(name, wanted, limits::frames, "frame");
    reading.pixels().spend(name, width, height, wanted);
    if (reading.onlyMeasures)
        throw StopAfterMeasuring();
    if (wanted < frames)
        reading.warn(name, "it has " + counted(frames, "frame") + ", and only the first is used");
    return static_cast<int>(wanted);
}

DecodedFrames decodeWithQt(const EncodedImage& source) {
    QBuffer buffer;
    buffer.setData(source.bytes);
    QImageReader reader(&buffer);
    const QByteArray format = reader.format();
    const QString broken =
        "this " + QString::fromLatin1(format).toUpper() + " image is broken or cut short";
    const QSize size = reader.size();
    if (!size.isValid())
        source.fail(broken);
    source.checkLimits(size.width(), size.height());
    QImage image = readQtImage(reader);
    if (image.isNull() || (format == "jpeg" && lacksJpegPixels(source.bytes, image)))
        source.fail(broken);
    // Qt counts a TIFF's pages from wherever the device stands.
    buffer.seek(0);
    if (const int images = QImageReader(&buffer, format).imageCount(); images > 1)
        source.reading.warn(source.name, "it holds " + counted(images, "image") +
                                             ", and only the first is read");

    const bool hasAlpha = image.hasAlphaChannel();
    image.setColorSpace({});
    image.convertTo(QImage::Format_ARGB32);
    if (image.format() != QImage::Format_ARGB32)
        throw std::bad_alloc();
    return {.images = {image}, .hasAlpha = hasAlpha};
}

DecodedFrames decodeFrames(const EncodedImage& source) {
    const Format& format = detectFormat(source.bytes, source.name);
    if (format.decode == nullptr && format.canBeReadAs(FileKind::Art))
        throw InputError(source.name, {},
                         QString("this is %1, and an image is needed here").arg(format.title));
    if (format.decode == nullptr)
        refuseFile(source.bytes, source.name, FileKind::Art);
    try {
        errno = 0;
        return format.decode(source);
    } catch (const StopAfterMeasuring&) {
        return {.images = {blankImage(1, 1)}};
    }
}

void FrameCompositor::add(const QImage& patch, Point at, bool blends, Disposal disposal,
                          int milliseconds) {
    QImage frame = canvas.copy();
    if (frame.isNull())
        throw std::bad_alloc();
    if (blends)
        drawOver(frame, patch, at);
    else
        copyTexels(frame, patch, at);
    frames.images.push_back(frame);
    frames.milliseconds.push_back(milliseconds);
    if (disposal == Disposal::Keep)
        canvas = frame;
    else if (disposal == Disposal::Clear)
        copyTexels(canvas, blankImage(patch.width(), patch.height()), at);
}

Animation makeTagAnimation(const QString& name, int first, int last, bool reversed, bool bounces) {
    Animation animation{name};
    for (int frame = first; frame <= last; ++frame)
        animation.frames.push_back(reversed ? first + last - frame : frame);
    for (int index = last - first - 1; bounces && index > 0; --index)
        animation.frames.push_back(animation.frames[index]);
    return animation;
}

} // namespace hitscope
