// Rectangles, circles and capsules.
#include <hitscope/geometry/fit_one.h>

#include <hitscope/geometry/distance_transform.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/tracing.h>

#include <array>
#include <bit>
#include <numbers>

namespace hitscope {
namespace {

/// Both centres and the radius. A circle's centres are the same.
using CapsuleParameters = std::array<double, 5>;

HitShape toRoundShape(const CapsuleParameters& capsule, bool isCapsule) {
    return isCapsule ? HitShape(HitShapeKind::Capsule, {capsule.begin(), capsule.end()})
                     : HitShape(HitShapeKind::Circle, {capsule[0], capsule[1], capsule[4]});
}

/// Each parameter alone, and each pair of them, so that the search can also move diagonally.
std::vector<CapsuleParameters> listSearchDirections(bool isCapsule, bool withRadius,
                                                    FitEffort effort) {
    std::vector<CapsuleParameters> axes{{1, 0, 1, 0, 0}, {0, 1, 0, 1, 0}};
    if (isCapsule)
        axes = {{1, 0, 0, 0, 0}, {0, 1, 0, 0, 0}, {0, 0, 1, 0, 0}, {0, 0, 0, 1, 0}};
    if (withRadius)
        axes.push_back({0, 0, 0, 0, 1});
    if (effort == FitEffort::Rough)
        return axes;
    std::vector<CapsuleParameters> moves = axes;
    for (std::size_t one = 0; one < axes.size(); ++one)
        for (std::size_t other = 0; other < one; ++other)
            for (const double sign : {1, -1})
                std::ranges::transform(axes[one], axes[other], moves.emplace_back().begin(),
                                       [&](double a, double b) { return a + sign * b; });
    return moves;
}

template <typename Cost>
CapsuleParameters minimiseByPatternSearch(CapsuleParameters capsule,
                                          const std::vector<CapsuleParameters>& moves, int size,
                                          FitEffort effort, const Cost& cost) {
    const int fewestQuarters = effort == FitEffort::Rough ? 4 : 1;
    double least = cost(capsule);
    for (int quarters = static_cast<int>(std::bit_ceil(static_cast<unsigned>(size))) / 2;
         quarters >= fewestQuarters; quarters /= 2) {
        bool hasImproved = true;
        while (hasImproved) {
            hasImproved = false;
            for (const CapsuleParameters& move : moves)
                for (const double step : {quarters / 4.0, quarters / -4.0}) {
                    CapsuleParameters tried;
                    std::ranges::transform(capsule, move, tried.begin(),
                                           [&](double a, double b) { return a + step * b; });
                    if (const double now = cost(tried); now < least - 1e-9) {
                        least = now;
                        capsule = tried;
                        hasImproved = true;
                    }
                }
        }
    }
    return capsule;
}

std::vector<CapsuleParameters> makeInitialGuesses(const Bitmap& solid, FitMode mode,
                                                  bool isCapsule) {
    std::vector<CapsuleParameters> starts;
    const auto add = [&](Vec2 middle, Vec2 half, double radius) {
        const Vec2 from = snapped(isCapsule ? middle - half : middle, 4);
        const Vec2 to = snapped(isCapsule ? middle + half : middle, 4);
        starts.push_back({from.x, from.y, to.x, to.y, std::max(snapped(radius, 4), 0.5)});
    };
    // One guess lies along the principal axis of the pixels.
    PixelMoments moments;
    for (const Vec2 centre : listSolidCentres(solid))
        moments.add(centre);
    const Vec2 spread = moments.variances();
    const double eigenOffset = std::hypot((spread.x - spread.y) / 2, moments.covariance());
    const double angle = std::atan2(2 * moments.covariance(), spread.x - spread.y) / 2;
    const double longer = 2 * std::sqrt((spread.x + spread.y) / 2 + eigenOffset);
    const double shorter = 2 * std::sqrt(std::max((spread.x + spread.y) / 2 - eigenOffset, 0.0));
    add(moments.mean(), Vec2{std::cos(angle), std::sin(angle)} * (longer - shorter),
        std::min(shorter, std::sqrt(moments.count / std::numbers::pi)));

    const Box box = fitRect(solid, mode);
    const double radius = std::min(box.width, box.height) / 2.0;
    const Vec2 half{box.width / 2.0, box.height / 2.0};
    add(toVec(box.topLeft()) + half, half - Vec2{radius, radius}, radius);
    // The largest box may be long and thin, so an inside fit also starts where erosion leaves the
    // last pixels.
    Bitmap core = solid;
    for (Bitmap deeper = core; mode == FitMode::Inside && deeper.count() > 0;
         deeper = erodeBitmap(core, 2))
        core = deeper;
    if (const Ring deepest = listSolidCentres(core); mode == FitMode::Inside)
        add(deepest[deepest.size() / 2], {}, 0);
    return starts;
}

} // namespace

void PixelMoments::add(Vec2 at, double weight) {
    count += weight;
    sum = sum + at * weight;
    squares = squares + Vec2{at.x * at.x, at.y * at.y} * weight;
    products += at.x * at.y * weight;
}

Vec2 PixelMoments::variances() const {
    return squares * (1 / count) - Vec2{mean().x * mean().x, mean().y * mean().y} +
           Vec2{1, 1} * (1.0 / 12);
}

Ring listSolidCentres(const Bitmap& solid) {
    Ring centres;
    for (int y = 0; y < solid.height(); ++y)
        for (int x = 0; x < solid.width(); ++x)
            if (solid.get({x, y}))
                centres.push_back(pixelCentre({x, y}));
    return centres;
}

// The error is linear in each side between pixel edges, so the best rectangle lies on them. It is
// the maximum-sum subarray, by Kadane's algorithm for each top and bottom row.
Box fitRect(const Bitmap& solid, FitMode mode) {
    const Box all = solid.bounds();
    if (mode == FitMode::Cover)
        return all;
    // The time grows with the square of the rows, so tall art is transposed.
    const auto transposeIfTall = [isTall = all.height > all.width](Point at) {
        return isTall ? Point{at.y, at.x} : at;
    };
    const auto [width, height] = transposeIfTall({all.width, all.height});
    const std::int64_t clearPixelGain = mode == FitMode::Inside ? -all.area() : -1;
    std::vector<std::int64_t> gains;
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            gains.push_back(solid.get(all.topLeft() + transposeIfTall({x, y})) ? 1
                                                                               : clearPixelGain);
    Box best;
    std::int64_t most = 0;
    for (int top = 0; top < height; ++top) {
        std::vector<std::int64_t> columns(width);
        for (int bottom = top; bottom < height; ++bottom) {
            std::int64_t gain = 0;
            for (int x = 0, left = 0; x < width; ++x) {
                left = gain > 0 ? left : x;
                columns[x] += gains[bottom * width + x];
                gain = std::max<std::int64_t>(gain, 0) + columns[x];
                if (gain > most) {
                    most = gain;
                    best =
                        Box::spanning(transposeIfTall({left, top}), transposeIfTall({x, bottom}));
                }
            }
        }
    }
    return best.moved(all.topLeft());
}

HitShape fitCircleOrCapsule(const Bitmap& solid, FitMode mode, bool isCapsule, FitEffort effort) {
    const SolidArea area(solid);
    const int size = std::max(solid.width(), solid.height());
    const Ring edge = mode == FitMode::Cover ? computeSolidHull(solid) : findBoundaryPoints(solid);
    // To cover the art or stay inside it, the radius follows from the centres.
    const auto computeRadius = [&](const CapsuleParameters& capsule) {
        double least = HUGE_VAL;
        double most = 0;
        for (const Vec2 point : edge) {
            const double squared =
                squaredDistanceToSegment(point, {capsule[0], capsule[1]}, {capsule[2], capsule[3]});
            least = std::min(least, squared);
            most = std::max(most, squared);
        }
        if (mode == FitMode::Cover)
            return std::sqrt(most) + 0.01;
        // A pixel's side comes a little nearer than its corners do.
        return solid.get(pixelAt({capsule[0], capsule[1]})) ? std::sqrt(std::max(least - 0.25, 0.0))
                                                            : 0;
    };
    const double finenessOfArcs = effort == FitEffort::Rough ? 40 : 300;
    const auto cost = [&](const CapsuleParameters& capsule) {
        if (mode == FitMode::Best)
            return capsule[4] < 0.5 ? HUGE_VAL
                                    : area.coverage({toRoundShape(capsule, isCapsule)
                                                         .ring(capsule[4] / finenessOfArcs)})
                                          .wrong();
        const double radius = computeRadius(capsule);
        const double covered =
            radius * (std::numbers::pi * radius +
                      2 * std::hypot(capsule[2] - capsule[0], capsule[3] - capsule[1]));
        if (mode == FitMode::Cover)
            return covered;
        return radius < 0.5 ? 0 : -covered;
    };
    std::vector<CapsuleParameters> found = makeInitialGuesses(solid, mode, isCapsule);
    for (CapsuleParameters& capsule : found)
        capsule = minimiseByPatternSearch(
            capsule, listSearchDirections(isCapsule, mode == FitMode::Best, effort), size, effort,
            cost);
    CapsuleParameters best = std::ranges::min(found, {}, cost);
    if (mode == FitMode::Cover)
        best[4] = std::ceil(4 * computeRadius(best)) / 4;
    else if (mode == FitMode::Inside)
        best[4] = std::floor(4 * computeRadius(best)) / 4;
    return toRoundShape(best, isCapsule);
}

} // namespace hitscope
