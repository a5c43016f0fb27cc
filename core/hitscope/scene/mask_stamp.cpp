#include <hitscope/scene/mask_stamp.h>

#include <QCryptographicHash>
#include <QImageReader>

namespace hitscope {
namespace {

/// QImageReader does not find a key that has a space.
constexpr const char* stampKey = "HitscopeArt";

} // namespace

QString computeArtStamp(const Picture& art, Point onSheet) {
    const Box& box = art.box();
    QCryptographicHash hash(QCryptographicHash::Md5);
    hash.addData(QString("%1 %2 %3").arg(box.width).arg(onSheet.x).arg(onSheet.y).toLatin1());
    QByteArray alphas(box.width, 0);
    for (int top = 0; top < box.height; top += 256) {
        const QImage band = art.read(intersection(box, {0, top, box.width, 256}));
        for (int y = 0; y < band.height(); ++y) {
            std::transform(texelRow(band, y), texelRow(band, y) + box.width, alphas.begin(),
                           [](QRgb texel) { return static_cast<char>(qAlpha(texel)); });
            hash.addData(alphas);
        }
    }
    return hash.result().left(5).toHex();
}

void stampMask(QImage& mask, const QStringList& stamps) {
    mask.setText(stampKey, stamps.join(' '));
}

QString stampsInFile(const QString& path) {
    return QImageReader(path, "png").text(stampKey);
}

bool isForOtherArt(const Picture& mask, const Picture& art, Point onSheet) {
    return mask.whole() != nullptr && isForOtherArt(mask.whole()->text(stampKey), art, onSheet);
}

bool isForOtherArt(const QString& stamps, const Picture& art, Point onSheet) {
    return !stamps.isEmpty() && !stamps.contains(computeArtStamp(art, onSheet));
}

} // namespace hitscope
