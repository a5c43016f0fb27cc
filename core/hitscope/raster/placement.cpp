#include <hitscope/raster/placement.h>
#include <hitscope/raster/reduction.h>

namespace hitscope {
namespace {

constexpr std::int64_t fixedOne = 1 << 16;
/// pygame's constant, which is slightly below π / 180. The difference changes pixels at angles such
/// as 30°.
constexpr double radiansPerDegree = 0.01745329251994329;

double applyRounding(Placement::Rounding rounding, double value) {
    switch (rounding) {
    case Placement::Rounding::TowardZero:
        return std::trunc(value);
    case Placement::Rounding::HalfAway:
        return std::round(value);
    case Placement::Rounding::HalfEven:
        return value - std::remainder(value, 1.0);
    case Placement::Rounding::None:
    case Placement::Rounding::Down:
        break;
    }
    return std::floor(value);
}

/// The fraction of a pixel's area inside a straight edge. `inside` is the signed distance of the
/// pixel's centre from the edge, and `turn` the edge's direction.
double computeHalfPlaneCoverage(double inside, Vec2 turn) {
    const double wide = std::max(std::abs(turn.x), std::abs(turn.y));
    const double narrow = std::min(std::abs(turn.x), std::abs(turn.y));
    const double fromCorner = (wide + narrow) / 2 - std::abs(inside);
    if (fromCorner <= 0)
        return inside < 0 ? 0 : 1;
    // The smaller of the two parts is a triangle near the corner, and a trapezium further in.
    const bool isTriangle = fromCorner < narrow;
    const double lesser = isTriangle ? fromCorner * fromCorner / (2 * wide * narrow)
                                     : (fromCorner - narrow / 2) / wide;
    return inside < 0 ? lesser : 1 - lesser;
}

} // namespace

Placement::Placement(const Pose& pose, const Box& frame, Engine engine)
    : size_{frame.width, frame.height}, blendedSize_(size_), turn_(pose.turn()), scale_(pose.scale),
      origin_(pose.origin), low_{HUGE_VAL, HUGE_VAL}, high_{-HUGE_VAL, -HUGE_VAL} {
    for (const int x : {0, size_.x})
        for (const int y : {0, size_.y}) {
            const Vec2 at = transformCorner({x, y});
            low_ = {std::min(low_.x, at.x), std::min(low_.y, at.y)};
            high_ = {std::max(high_.x, at.x), std::max(high_.y, at.y)};
        }
    if (engine == Engine::Pygame || engine == Engine::Pygame23) {
        rounding_ = engine == Engine::Pygame ? Rounding::TowardZero : Rounding::HalfAway;
        sampler_ = Sampler::Pygame;
        makeSurface(pose.rotation);
    } else if (engine == Engine::GameMaker) {
        rounding_ = Rounding::HalfEven;
        // A centre on an edge takes the later texel.
        tieOffset_ = {std::copysign(tieBreak, -scale_.x), std::copysign(tieBreak, -scale_.y)};
        accumulatesSteps_ = turn_ == Vec2{1, 0} && scale_.x != std::trunc(scale_.x);
    } else if (engine == Engine::CanvasSmooth) {
        sampler_ = Sampler::Smooth;
        blendedSize_ = reducedSize(size_, scale_);
    } else if ((engine == Engine::Flash || engine == Engine::Flixel) && turn_ == Vec2{1, 0} &&
               std::abs(scale_.x) == 1 && std::abs(scale_.y) == 1) {
        rounding_ = engine == Engine::Flash ? Rounding::TowardZero : Rounding::Down;
        reference_ = low_;
    }
}

Vec2 Placement::transformCorner(Point corner) const {
    const Vec2 scaled{(corner.x - origin_.x) * scale_.x, (corner.y - origin_.y) * scale_.y};
    return {scaled.x * turn_.x - scaled.y * turn_.y, scaled.x * turn_.y + scaled.y * turn_.x};
}

void Placement::makeSurface(double rotation) {
    Surface& surface = surface_;
    surface.scaled = {static_cast<int>(size_.x * std::abs(scale_.x)),
                      static_cast<int>(size_.y * std::abs(scale_.y))};
    const auto [width, height] = surface.scaled;
    // pygame's angle is anticlockwise, and is a float.
    const double angle = static_cast<float>(-rotation);
    Point size;
    if (std::fmod(angle, 90) == 0) {
        const auto cosine = static_cast<int>(std::round(turn_.x));
        const auto sine = static_cast<int>(std::round(turn_.y));
        size = cosine != 0 ? surface.scaled : Point{height, width};
        surface.first = {cosine + sine < 0 ? (width - 1) * fixedOne : 0,
                         cosine - sine < 0 ? (height - 1) * fixedOne : 0};
        surface.perColumn = {cosine * fixedOne, -sine * fixedOne};
        surface.perRow = {sine * fixedOne, cosine * fixedOne};
    } else {
        const double cosine = std::cos(angle * radiansPerDegree);
        const double sine = std::sin(angle * radiansPerDegree);
        size = {static_cast<int>(std::abs(cosine * width) + std::abs(sine * height)),
                static_cast<int>(std::abs(sine * width) + std::abs(cosine * height))};
        const auto toFixed = [](double value) {
            return static_cast<std::int64_t>(value * fixedOne);
        };
        surface.perColumn = {toFixed(cosine), toFixed(sine)};
        surface.perRow = {-toFixed(sine), toFixed(cosine)};
        // The middle row starts half the new width, less half a pixel, back from the old image's
        // middle.
        const double back = (size.x - 1) / 2.0;
        surface.first = {
            toFixed(width / 2.0) - toFixed(cosine * back) - surface.perRow[0] * (size.y / 2),
            toFixed(height / 2.0) - toFixed(sine * back) - surface.perRow[1] * (size.y / 2)};
    }
    const bool isTurned = turn_ != Vec2{1, 0};
    const bool centredX = isTurned || 2 * origin_.x == size_.x;
    const bool centredY = isTurned || 2 * origin_.y == size_.y;
    const Vec2 middle{(size_.x / 2.0 - origin_.x) * scale_.x,
                      (size_.y / 2.0 - origin_.y) * scale_.y};
    reference_ = {centredX ? middle.x * turn_.x - middle.y * turn_.y : low_.x,
                  centredY ? middle.x * turn_.y + middle.y * turn_.x : low_.y};
    if (width > 0 && height > 0)
        surface.box = {centredX ? -(size.x / 2) : 0, centredY ? -(size.y / 2) : 0, size.x, size.y};
}

Vec2 Placement::surfaceTexel(Point pixel) const {
    const Point at = pixel - surface_.box.topLeft();
    const auto along = [&](std::size_t axis, int scaled, int texels, double scale) {
        const std::int64_t fixedPlace =
            surface_.first[axis] + surface_.perColumn[axis] * at.x + surface_.perRow[axis] * at.y;
        const std::int64_t place = fixedPlace >> 16;
        const std::int64_t unflipped = scale < 0 ? scaled - 1 - place : place;
        return static_cast<double>(
            scaled == texels ? unflipped : floorDivide(unflipped * texels, std::max(scaled, 1)));
    };
    return {along(0, surface_.scaled.x, size_.x, scale_.x),
            along(1, surface_.scaled.y, size_.y, scale_.y)};
}

double Placement::accumulateTexelX(int column) const {
    // GameMaker starts adding where the two sprites begin to overlap. One sprite's pixels cannot
    // depend on the other, so this starts at the sprite's left edge, and restarts every 256 columns
    // to bound the cost.
    const int steps = std::max(column - static_cast<int>(std::floor(low_.x)), 0) % 256;
    const double step = 1 / scale_.x;
    double at = (column - steps + 0.5) * step + origin_.x;
    for (int taken = 0; taken < steps; ++taken)
        at += step;
    return at;
}

Placement::SplitPosition Placement::splitPosition(Vec2 position) const {
    const Vec2 point = position + reference_;
    const Vec2 whole{applyRounding(rounding_, point.x), applyRounding(rounding_, point.y)};
    return {{static_cast<int>(whole.x), static_cast<int>(whole.y)},
            rounding_ == Rounding::None ? point - whole : Vec2()};
}

Box Placement::box(Vec2 fraction) const {
    if (sampler_ == Sampler::Pygame)
        return surface_.box;
    const Vec2 at = fraction - reference_;
    // A soft edge reaches every pixel that the image covers at all.
    const bool soft = sampler_ == Sampler::Smooth && !isSquare() && size_.x > 0 && size_.y > 0;
    const Point low = pixelAt(low_ + at + Vec2{1, 1} * (soft ? 0 : 0.5) + tieOffset_);
    const Point high =
        pixelAt(high_ + at + Vec2{1, 1} * (soft ? 1 - 2 * tieBreak : 0.5) + tieOffset_);
    return Box::fromEdges(low.x, low.y, high.x, high.y);
}

Box Placement::texelsUnder(const Box& area, Vec2 fraction) const {
    const auto margin = static_cast<int>(std::ceil(blur()));
    Box texels;
    for (const int x : {area.x, area.right() - 1})
        for (const int y : {area.y, area.bottom() - 1}) {
            const Vec2 at = texelUnder({x, y}, fraction);
            const Point texel = pixelAt(
                {std::clamp<double>(at.x, -1, size_.x), std::clamp<double>(at.y, -1, size_.y)});
            texels = enclosing(texels, {texel.x, texel.y, 1, 1});
        }
    return intersection(texels.grown(margin), {0, 0, size_.x, size_.y});
}

double Placement::blur() const {
    if (!isReduced())
        return sampler_ == Sampler::Smooth ? 0.75 : 0;
    return 3 * std::max(1.0 * size_.x / blendedSize_.x, 1.0 * size_.y / blendedSize_.y);
}

double Placement::computeEdgeCoverage(Point pixel, Vec2 fraction) const {
    // Chromium first moves each corner up or down to a quarter of a pixel.
    std::array<Vec2, 4> corners{transformCorner({}), transformCorner({size_.x, 0}),
                                transformCorner(size_), transformCorner({0, size_.y})};
    for (Vec2& corner : corners)
        corner = {corner.x + fraction.x, std::floor((corner.y + fraction.y) * 4 + 0.5) / 4};
    const auto sideCoverage = [&](std::size_t side) {
        const Vec2 edge = corners[(side + 1) % 4] - corners[side];
        const Vec2 along = edge * (1 / std::max(edge.length(), 1e-9));
        const Vec2 to = pixelCentre(pixel) - corners[side];
        const double distanceInside =
            (to.y * along.x - to.x * along.y) * std::copysign(1.0, scale_.x * scale_.y);
        return computeHalfPlaneCoverage(distanceInside, along);
    };
    return std::max(sideCoverage(0) + sideCoverage(2) - 1, 0.0) *
           std::max(sideCoverage(1) + sideCoverage(3) - 1, 0.0);
}

BilinearSample Placement::blendAt(Point pixel, Vec2 fraction) const {
    const Vec2 at = toTexels(pixelCentre(pixel) - fraction) + origin_;
    // In pixels, from the nearest edge.
    const double depth = std::min(std::min(at.x, size_.x - at.x) * std::abs(scale_.x),
                                  std::min(at.y, size_.y - at.y) * std::abs(scale_.y));
    if (depth < -1 || (depth < 1 && !box(fraction).contains(pixel)))
        return {};
    BilinearSample blend = BilinearSample::at(
        {at.x * (1.0 * blendedSize_.x / size_.x), at.y * (1.0 * blendedSize_.y / size_.y)},
        blendedSize_, isSquare());
    if (depth < 1 && !isSquare())
        blend.coverage = qRound(255 * computeEdgeCoverage(pixel, fraction));
    return blend;
}

} // namespace hitscope
