#pragma once

#include <hitscope/geometry/vec2.h>
#include <hitscope/scene/picture.h>

#include <array>

/// Bilinear filtering, with a browser's rounding.
namespace hitscope {

/// A weighted sum of texels, with colours premultiplied by alpha.
struct ColourSum {
    double red = 0;
    double green = 0;
    double blue = 0;
    double alpha = 0;

    void add(QRgb texel, double weight) {
        const double weightedAlpha = weight * qAlpha(texel);
        red += weightedAlpha * qRed(texel);
        green += weightedAlpha * qGreen(texel);
        blue += weightedAlpha * qBlue(texel);
        alpha += weightedAlpha;
    }
    QRgb withAlpha(int resultAlpha) const {
        if (resultAlpha == 0)
            return 0;
        return qRgba(qRound(red / alpha), qRound(green / alpha), qRound(blue / alpha), resultAlpha);
    }
};

/// The four texels round a point, and their bilinear weights.
struct BilinearSample {
    Point first{};
    Point last{};
    /// The weight of `last`, along each axis.
    Vec2 toLast{};
    /// An upright image is blended in sixteenths, and its alpha is rounded down.
    bool isCoarse = false;
    /// How much of the pixel the image covers, of 255.
    int coverage = 0;

    static BilinearSample at(Vec2 point, Point size, bool isCoarse) {
        const auto toTexelCoordinate = [&](double place, int texels) {
            const double exact = place - 0.5;
            const double quantised = isCoarse ? std::floor(exact * 16 + 1e-9) / 16 : exact;
            return std::clamp(quantised, 0.0, texels - 1.0);
        };
        const Vec2 start{toTexelCoordinate(point.x, size.x), toTexelCoordinate(point.y, size.y)};
        const Point first = pixelAt(start);
        return {first,
                {std::min(first.x + 1, size.x - 1), std::min(first.y + 1, size.y - 1)},
                start - toVec(first),
                isCoarse,
                255};
    }

    template <typename ReadTexel>
    QRgb colour(const ReadTexel& readTexel) const {
        if (coverage == 0)
            return 0;
        ColourSum sum;
        for (const auto& [y, weightY] :
             {std::pair(first.y, 1 - toLast.y), std::pair(last.y, toLast.y)})
            for (const auto& [x, weightX] :
                 {std::pair(first.x, 1 - toLast.x), std::pair(last.x, toLast.x)})
                sum.add(readTexel(Point{x, y}), weightX * weightY);
        const int alpha = static_cast<int>(sum.alpha + (isCoarse ? 0 : 0.5));
        return sum.withAlpha((alpha * coverage + 255) / 256);
    }
    QRgb colourIn(const QImage& image) const {
        return colour([&](Point texel) { return texelRow(image, texel.y)[texel.x]; });
    }
};

} // namespace hitscope
