#pragma once

#include <hitscope/geometry/fit.h>

#include <optional>

/// Fitting shapes to a bitmap of up to some 500 × 500 pixels, which has a solid pixel and a clear
/// border.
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

constexpr bool keepsTo(FitMode mode, const Coverage& found) {
    return mode == FitMode::Best || (mode == FitMode::Cover ? found.uncovered : found.empty) == 0;
}

/// The centres of the solid pixels, in reading order.
Ring solidCentres(const Bitmap& solid);

Box fitRect(const Bitmap& solid, FitMode mode);
HitShape fitRound(const Bitmap& solid, FitMode mode, bool isCapsule);
HitShape fitPolygon(const Bitmap& solid, const FitOptions& options);

/// As many of those as help, up to `options.parts`.
std::vector<HitShape> fitInParts(const Bitmap& solid, const FitOptions& options,
                                 const FitCheck& check);

} // namespace hitscope
