#include <hitscope/raster/reduction.h>

#include <hitscope/raster/blend.h>

namespace hitscope {
namespace {

/// Four equally weighted taps for one texel of the half-size image: a 1-1 box filter when `texels`
/// is even, and a 1-2-1 filter when it is odd.
std::array<int, 4> computeDownsampleTaps(int index, int texels) {
    const int first = std::min(2 * index, texels - 1);
    const int second = std::min(first + 1, texels - 1);
    return {first, second, second, texels % 2 == 0 ? first : std::min(first + 2, texels - 1)};
}

QImage downsampleByHalf(const QImage& image) {
    QImage half = blankImage(std::max(image.width() / 2, 1), std::max(image.height() / 2, 1));
    for (int y = 0; y < half.height(); ++y)
        for (int x = 0; x < half.width(); ++x) {
            ColourSum sum;
            for (const int row : computeDownsampleTaps(y, image.height()))
                for (const int column : computeDownsampleTaps(x, image.width()))
                    sum.add(texelRow(image, row)[column], 1.0 / 16);
            editTexelRow(half, y)[x] = sum.withAlpha(static_cast<int>(sum.alpha));
        }
    return half;
}

} // namespace

Point reducedSize(Point frame, Vec2 scale) {
    // Anything larger is a tile layer, which no game draws as one image.
    if (std::int64_t{frame.x} * frame.y > 4096 * 4096)
        return frame;
    const Vec2 drawn{std::round(std::abs(frame.x * scale.x)),
                     std::round(std::abs(frame.y * scale.y))};
    for (Point size = frame;;) {
        const Point half{(size.x + 1) / 2, (size.y + 1) / 2};
        if (half == size || half.x < drawn.x || half.y < drawn.y)
            return size;
        size = half;
    }
}

QImage downsamplePicture(const Picture& picture, Point size) {
    const Box& frame = picture.box();
    QImage image = picture.whole() != nullptr ? *picture.whole() : picture.read(frame);
    for (int factor = 2; factor * size.x <= frame.width && factor * size.y <= frame.height;
         factor *= 2)
        image = downsampleByHalf(image);
    QImage copy = blankImage(size.x, size.y);
    const Point from{image.width(), image.height()};
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) {
            const Vec2 source{(x + 0.5) * from.x / size.x, (y + 0.5) * from.y / size.y};
            editTexelRow(copy, y)[x] = BilinearSample::at(source, from, false).colourIn(image);
        }
    return copy;
}

} // namespace hitscope
