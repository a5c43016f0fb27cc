#pragma once

#include <hitscope/geometry/vec2.h>
#include <hitscope/scene/picture.h>

#include <array>

/// Smoothing, with a browser's rounding.
namespace hitscope {

/// Texels added up, each colour by its alpha.
struct ColourSum {
    double red = 0;
    double green = 0;
    double blue = 0;
    double alpha = 0;

    void add(QRgb texel, double weight) {
        const double share = weight * qAlpha(texel);
        *this = {red + share * qRed(texel), green + share * qGreen(texel),
                 blue + share * qBlue(texel), alpha + share};
    }
    QRgb withAlpha(int shown) const {
        return shown == 0
                   ? 0
                   : qRgba(qRound(red / alpha), qRound(green / alpha), qRound(blue / alpha), shown);
    }
};

/// The four texels round a point, and how much of each a smoothed pixel shows.
struct Blend {
    Point first{};
    Point last{};
    /// The share of `last`, along each axis.
    Vec2 toLast{};
    /// An upright image is blended in sixteenths, and its alpha is rounded down.
    bool isCoarse = false;
    /// How much of the pixel the image covers, of 255.
    int coverage = 0;

    static Blend at(Vec2 point, Point size, bool isCoarse) {
        const auto from = [&](double place, int texels) {
            return std::clamp(isCoarse ? std::floor((place - 0.5) * 16 + 1e-9) / 16 : place - 0.5,
                              0.0, texels - 1.0);
        };
        const Vec2 start{from(point.x, size.x), from(point.y, size.y)};
        const Point first = pixelAt(start);
        return {first,
                {std::min(first.x + 1, size.x - 1), std::min(first.y + 1, size.y - 1)},
                start - toVec(first),
                isCoarse,
                255};
    }

    template <typename ColourOf>
    QRgb colour(const ColourOf& colourOf) const {
        if (coverage == 0)
            return 0;
        ColourSum sum;
        for (const auto& [y, down] :
             {std::pair(first.y, 1 - toLast.y), std::pair(last.y, toLast.y)})
            for (const auto& [x, across] :
                 {std::pair(first.x, 1 - toLast.x), std::pair(last.x, toLast.x)})
                sum.add(colourOf(Point{x, y}), across * down);
        return sum.withAlpha((static_cast<int>(sum.alpha + (isCoarse ? 0 : 0.5)) * coverage + 255) /
                             256);
    }
    QRgb colourIn(const QImage& image) const {
        return colour([&](Point texel) { return texelRow(image, texel.y)[texel.x]; });
    }
};

} // namespace hitscope
