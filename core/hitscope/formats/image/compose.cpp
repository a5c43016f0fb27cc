#include <hitscope/formats/image/compose.h>

namespace hitscope {
namespace {

/// Porter-Duff "source over" for colours that are not premultiplied.
QRgb blendTexelOver(QRgb below, QRgb above, int alpha) {
    if (qAlpha(below) == 0)
        return (above & RGB_MASK) | static_cast<QRgb>(alpha) << 24;
    if (alpha == 0)
        return below;
    const int resultAlpha = alpha + qAlpha(below) - multiplyChannels(alpha, qAlpha(below));
    const auto mix = [&](int back, int front) {
        return back + (front - back) * alpha / resultAlpha;
    };
    return qRgba(mix(qRed(below), qRed(above)), mix(qGreen(below), qGreen(above)),
                 mix(qBlue(below), qBlue(above)), resultAlpha);
}

/// Most short spans of a level are all opaque or all clear, and need no blending.
void drawSpanOver(QRgb* below, std::span<const QRgb> above, int opacity) {
    QRgb inAll = ~0U;
    QRgb inAny = 0;
    for (const QRgb texel : above) {
        inAll &= texel;
        inAny |= texel;
    }
    if (inAny == 0)
        return;
    if (qAlpha(inAll) == 255 && opacity == 255) {
        std::ranges::copy(above, below);
        return;
    }
    for (std::size_t x = 0; x < above.size(); ++x) {
        const int alpha = multiplyChannels(qAlpha(above[x]), opacity);
        below[x] = alpha == 255 ? above[x] : blendTexelOver(below[x], above[x], alpha);
    }
}

} // namespace

void drawOver(QImage& target, const QImage& source, const Box& part, Point at, int opacity) {
    const Point shift = at - part.topLeft();
    const Box shared =
        intersection(toBox(target.rect()), intersection(part, toBox(source.rect())).moved(shift));
    if (shared.empty())
        return;
    QRgb* row = editTexelRow(target, shared.y) + shared.x;
    const QRgb* from = texelRow(source, shared.y - shift.y) + (shared.x - shift.x);
    const qsizetype rowPitch = target.bytesPerLine() / 4;
    const qsizetype fromPitch = source.bytesPerLine() / 4;
    constexpr int spanWidth = 32;
    for (int y = 0; y < shared.height; ++y)
        for (int x = 0; x < shared.width; x += spanWidth)
            drawSpanOver(row + y * rowPitch + x,
                         {from + y * fromPitch + x,
                          static_cast<std::size_t>(std::min(spanWidth, shared.width - x))},
                         opacity);
}

void flipImage(QImage& image, bool horizontal, bool vertical) {
#if QT_VERSION >= QT_VERSION_CHECK(6, 9, 0)
    image.flip(
        Qt::Orientations().setFlag(Qt::Horizontal, horizontal).setFlag(Qt::Vertical, vertical));
#else
    image.mirror(horizontal, vertical);
#endif
}

QImage copyFlippedPart(const QImage& image, const Box& part, Flips flips) {
    QImage result =
        flips.diagonal ? blankImage(part.height, part.width) : blankImage(part.width, part.height);
    if (flips.diagonal) {
        const Box inside = intersection(part, toBox(image.rect()));
        for (int x = inside.x; x < inside.right(); ++x) {
            QRgb* row = editTexelRow(result, x - part.x);
            for (int y = inside.y; y < inside.bottom(); ++y)
                row[y - part.y] = texelRow(image, y)[x];
        }
    } else {
        copyTexels(result, image, -part.topLeft());
    }
    flipImage(result, flips.horizontal, flips.vertical);
    return result;
}

} // namespace hitscope
