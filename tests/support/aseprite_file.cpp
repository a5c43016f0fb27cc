#include "aseprite_file.h"

#include <QtEndian>

namespace hitscope::test {
namespace {

template <typename Number>
QByteArray littleEndian(std::initializer_list<qsizetype> values) {
    QByteArray bytes;
    for (const qsizetype value : values) {
        const Number stored = qToLittleEndian(static_cast<Number>(value));
        bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
    }
    return bytes;
}

constexpr auto words = littleEndian<quint16>;
constexpr auto longWords = littleEndian<quint32>;

QByteArray withLength(const QByteArray& bytes) {
    return longWords({bytes.size() + 4}) + bytes;
}

QByteArray nameBytes(const QString& name) {
    return words({name.toUtf8().size()}) + name.toUtf8();
}

} // namespace

QByteArray asepriteFile(int frames, const std::vector<AsepriteLayer>& layers,
                        const std::vector<std::pair<QString, std::map<int, Box>>>& slices) {
    const QSize size = layers.front().image.size();
    QByteArray file =
        words({0xa5e0, frames, size.width(), size.height(), 32, 1}).leftJustified(124, 0);
    for (int frame = 0; frame < frames; ++frame) {
        QByteArrayList chunks;
        for (int index = 0; const AsepriteLayer& layer : layers) {
            if (frame == 0)
                chunks << words({0x2004, layer.isShown ? 1 : 0, 0, 0, 0, 0, 0, 255, 0}) +
                              nameBytes(layer.name);
            const QImage texels = layer.image.convertToFormat(QImage::Format_RGBA8888);
            chunks << words({0x2005, index++, 0, 0}) + '\xff' + QByteArray(9, 0) +
                          words({size.width(), size.height()}) +
                          QByteArrayView(texels.constBits(), texels.sizeInBytes()).toByteArray();
        }
        for (const auto& [name, keys] : frame == 0 ? slices : std::decay_t<decltype(slices)>()) {
            chunks << words({0x2022}) + longWords({std::ssize(keys), 0, 0}) + nameBytes(name);
            for (const auto& [from, box] : keys)
                chunks.back() += longWords({from, box.x, box.y, box.width, box.height});
        }
        std::ranges::transform(chunks, chunks.begin(), withLength);
        file += withLength(words({0xf1fa, chunks.size(), 100, 0, 0, 0}) + chunks.join());
    }
    return withLength(file);
}

} // namespace hitscope::test
