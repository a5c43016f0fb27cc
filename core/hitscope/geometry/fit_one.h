#pragma once

#include <hitscope/geometry/fit.h>

#include <optional>

/// Fitting shapes to a bitmap of up to some 500 × 500 pixels, which has a solid pixel and a clear
/// border.
namespace hitscope {

/// Image moments up to the second order: sums over pixel centres.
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

constexpr bool satisfiesFitMode(FitMode mode, const Coverage& found) {
    if (mode == FitMode::Best)
        return true;
    const double forbiddenArea = mode == FitMode::Cover ? found.uncovered : found.empty;
    return forbiddenArea == 0;
}

/// The centres of the solid pixels, in reading order.
Ring listSolidCentres(const Bitmap& solid);

/// A rough fit takes a fraction of the time, and is good enough to compare ways to divide the art.
enum class FitEffort { Rough, Full };

Box fitRect(const Bitmap& solid, FitMode mode);
HitShape fitCircleOrCapsule(const Bitmap& solid, FitMode mode, bool isCapsule, FitEffort effort);
HitShape fitPolygon(const Bitmap& solid, const FitOptions& options, FitEffort effort);

/// Fits up to `options.parts` shapes, as many as lower the error.
std::vector<HitShape> fitInParts(const Bitmap& solid, const FitOptions& options,
                                 const FitCheck& check);

} // namespace hitscope
