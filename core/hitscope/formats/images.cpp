#include <hitscope/formats/images.h>

#include <hitscope/scene/limits.h>
#include <hitscope/scene/phrases.h>

#include <QBuffer>
#include <QImageReader>

namespace hitscope {

QImage decodeImage(const QByteArray& bytes, const QString& name) {
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    const QSize size = reader.size();
    if (size.width() > limits::side || size.height() > limits::side)
        throw InputError(name, {},
                         QString("the image is %1 px, and the limit for a side is %2 px")
                             .arg(sizeText(size.width(), size.height()), grouped(limits::side)));
    // Qt's own cap refuses images well within our limit, and says nothing of why.
    QImageReader::setAllocationLimit(0);
    const QImage image = reader.read();
    if (image.isNull())
        throw InputError(name, {}, "the image is broken or of an unknown kind: " + reader.errorString());
    return image.convertToFormat(QImage::Format_ARGB32);
}

QByteArray encodePng(const QImage& image) {
    QBuffer buffer;
    if (!image.save(&buffer, "png"))
        throw InputError({}, {},
                         "a picture of " + sizeText(image.width(), image.height()) + " px cannot be made a PNG");
    return buffer.data();
}

QString pngDataUri(const QImage& image) {
    return "data:image/png;base64," + QString::fromLatin1(encodePng(image).toBase64());
}

QImage decodeDataUri(const QString& uri) {
    const qsizetype comma = uri.indexOf(',');
    if (comma < 0 || !uri.left(comma).endsWith(";base64", Qt::CaseInsensitive))
        throw InputError({}, {}, "a data URI must begin data:image/png;base64,");
    return decodeImage(QByteArray::fromBase64(uri.mid(comma + 1).toLatin1()), {});
}

} // namespace hitscope
