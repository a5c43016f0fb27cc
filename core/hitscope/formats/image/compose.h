#pragma once

#include <hitscope/scene/picture.h>

namespace hitscope {

/// `a · b / 255`, rounded.
constexpr int multiplyChannels(int a, int b) {
    const int product = a * b + 0x80;
    return (product + (product >> 8)) >> 8;
}

/// Each colour channel multiplied by the tint's.
constexpr QRgb tinted(QRgb colour, QRgb tint) {
    return qRgba(multiplyChannels(qRed(colour), qRed(tint)),
                 multiplyChannels(qGreen(colour), qGreen(tint)),
                 multiplyChannels(qBlue(colour), qBlue(tint)), qAlpha(colour));
}

/// Lays `part` of `source` over `target`, with the part's top-left at `at`. Both are Format_ARGB32.
/// Unlike QPainter it never premultiplies, so a texel that covers nothing keeps its exact colour.
void drawOver(QImage& target, const QImage& source, const Box& part, Point at, int opacity = 255);
inline void drawOver(QImage& target, const QImage& source, Point at, int opacity = 255) {
    drawOver(target, source, toBox(source.rect()), at, opacity);
}

/// In this order: across the diagonal from the top-left, left to right, top to bottom.
struct Flips {
    bool diagonal = false;
    bool horizontal = false;
    bool vertical = false;

    friend bool operator==(Flips, Flips) = default;
};

void flipImage(QImage& image, bool horizontal, bool vertical);

/// A copy of `part`, which is transparent where it lies outside the image.
QImage copyFlippedPart(const QImage& image, const Box& part, Flips flips);

} // namespace hitscope
