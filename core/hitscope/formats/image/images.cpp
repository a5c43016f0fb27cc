#include <hitscope/formats/image/images.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/image/decoders.h>

#include <QBuffer>

namespace hitscope {

QByteArray encodePng(const QImage& image) {
    QBuffer buffer;
    if (!image.save(&buffer, "png"))
        throw InputError({}, {},
                         "a picture of " + sizeText(image.width(), image.height()) +
                             " px cannot be made a PNG");
    return buffer.data();
}

QString pngDataUri(const QImage& image) {
    return "data:image/png;base64," + QString::fromLatin1(encodePng(image).toBase64());
}

QImage decodeDataUri(const QString& uri, ReadContext& reading) {
    const qsizetype comma = uri.indexOf(',');
    if (comma < 0 || !uri.left(comma).endsWith(";base64", Qt::CaseInsensitive))
        throw InputError({}, {}, "a data URI must begin data:image/png;base64,");

    const QByteArray bytes = QByteArray::fromBase64(uri.mid(comma + 1).toLatin1());
    return decodeFrames({bytes, {}, reading, true}).images.front();
}

} // namespace hitscope
