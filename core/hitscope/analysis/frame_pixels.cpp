#include <hitscope/analysis/frame_pixels.h>

#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/raster/raster.h>

namespace hitscope {

Bitmap solidBits(const QImage& image, int threshold) {
    return Bitmap::fromAlpha(toAlphaView(image), threshold);
}

int highestAlpha(const QImage& frame, const Bitmap& among) {
    const Box box = among.bounds();
    int highest = 0;
    for (int y = box.y; y < box.bottom(); ++y)
        for (int x = box.x; x < box.right(); ++x)
            if (among.get({x, y}))
                highest = std::max(highest, qAlpha(texelRow(frame, y)[x]));
    return highest;
}

Box findProbeBox(const Bitmap& wanted, const Bitmap& avoided) {
    const int largest = std::clamp(std::max(wanted.width(), wanted.height()) / 8, 2, 32);
    const Bitmap free =
        inverted(cropped(avoided, {0, 0, avoided.width() + largest, avoided.height() + largest}));
    for (int side = largest; side >= 1; side /= 2) {
        Bitmap starts = cropped(erodeBySquare(free, side), wanted.box());
        intersectBitmap(starts, wanted);
        const Box bounds = starts.bounds();
        for (int x = bounds.x; x < bounds.right(); ++x)
            if (starts.get({x, bounds.y}))
                return {x, bounds.y, side, side};
    }
    return {};
}

} // namespace hitscope
