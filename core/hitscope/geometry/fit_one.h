#pragma once

#include <hitscope/geometry/fit.h>

#include <optional>

/// Fitting one shape to a bitmap of a few hundred pixels a side, which has a solid pixel and a clear border.
namespace hitscope {

/// Sums over pixel centres.
struct PixelMoments {
    double count = 0;
    Vec2 sum{};
    Vec2 squares{};
    double products = 0;

    void add(Vec2 at, double weight = 1);
    Vec2 mean() const { return sum * (1 / count); }
    /// Along x and y, with each pixel a square.
    Vec2 variances() const;
    double covariance() const { return products / count - mean().x * mean().y; }
};

/// The centres of the solid pixels, in reading order.
Ring solidCentres(const Bitmap& solid);

Box fitRect(const Bitmap& solid, FitMode mode);
HitShape fitRound(const Bitmap& solid, FitMode mode, bool isCapsule);
HitShape fitPolygon(const Bitmap& solid, const FitOptions& options);

} // namespace hitscope
