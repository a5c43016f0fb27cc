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
using Round = std::array<double, 5>;

HitShape shapeOf(const Round& round, bool isCapsule) {
    return isCapsule ? HitShape(HitShapeKind::Capsule, {round.begin(), round.end()})
                     : HitShape(HitShapeKind::Circle, {round[0], round[1], round[4]});
}

/// Each number alone, and each two together, which follows a slanted valley.
std::vector<Round> movesOf(bool isCapsule, bool withRadius) {
    std::vector<Round> axes{{1, 0, 1, 0, 0}, {0, 1, 0, 1, 0}};
    if (isCapsule)
        axes = {{1, 0, 0, 0, 0}, {0, 1, 0, 0, 0}, {0, 0, 1, 0, 0}, {0, 0, 0, 1, 0}};
    if (withRadius)
        axes.push_back({0, 0, 0, 0, 1});
    std::vector<Round> moves = axes;
    for (std::size_t one = 0; one < axes.size(); ++one)
        for (std::size_t other = 0; other < one; ++other)
            for (const double sign : {1, -1})
                std::ranges::transform(axes[one], axes[other], moves.emplace_back().begin(),
                                       [&](double a, double b) { return a + sign * b; });
    return moves;
}

template <typename Cost>
Round descended(Round round, const std::vector<Round>& moves, int size, const Cost& cost) {
    double least = cost(round);
    for (int quarters = static_cast<int>(std::bit_ceil(static_cast<unsigned>(size))) / 2;
         quarters > 0; quarters /= 2)
        for (bool moved = true; std::exchange(moved, false);)
            for (const Round& move : moves)
                for (const double step : {quarters / 4.0, quarters / -4.0}) {
                    Round tried;
                    std::ranges::transform(round, move, tried.begin(),
                                           [&](double a, double b) { return a + step * b; });
                    if (const double now = cost(tried); now < least - 1e-9) {
                        least = now;
                        round = tried;
                        moved = true;
                    }
                }
    return round;
}

std::vector<Round> startsFor(const Bitmap& solid, FitMode mode, bool isCapsule) {
    std::vector<Round> starts;
    const auto add = [&](Vec2 middle, Vec2 half, double radius) {
        const Vec2 from = snapped(isCapsule ? middle - half : middle, 4);
        const Vec2 to = snapped(isCapsule ? middle + half : middle, 4);
        starts.push_back({from.x, from.y, to.x, to.y, std::max(snapped(radius, 4), 0.5)});
    };
    PixelMoments moments;
    for (const Vec2 centre : solidCentres(solid))
        moments.add(centre);
    const Vec2 spread = moments.variances();
    const double apart = std::hypot((spread.x - spread.y) / 2, moments.covariance());
    const double angle = std::atan2(2 * moments.covariance(), spread.x - spread.y) / 2;
    const double longer = 2 * std::sqrt((spread.x + spread.y) / 2 + apart);
    const double shorter = 2 * std::sqrt(std::max((spread.x + spread.y) / 2 - apart, 0.0));
    add(moments.mean(), Vec2{std::cos(angle), std::sin(angle)} * (longer - shorter),
        std::min(shorter, std::sqrt(moments.count / std::numbers::pi)));

    const Box box = fitRect(solid, mode);
    const double radius = std::min(box.width, box.height) / 2.0;
    const Vec2 half{box.width / 2.0, box.height / 2.0};
    add(toVec(box.topLeft()) + half, half - Vec2{radius, radius}, radius);
    // The largest box may be a long thin one, far from the deepest place.
    Bitmap core = solid;
    for (Bitmap deeper = core; mode == FitMode::Inside && deeper.count() > 0;
         deeper = erodeBitmap(core, 2))
        core = deeper;
    if (const Ring deepest = solidCentres(core); mode == FitMode::Inside)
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

Ring solidCentres(const Bitmap& solid) {
    Ring centres;
    for (int y = 0; y < solid.height(); ++y)
        for (int x = 0; x < solid.width(); ++x)
            if (solid.get({x, y}))
                centres.push_back(centreOf({x, y}));
    return centres;
}

// The error is linear in each side between pixel edges, so the best rectangle lies on them. For
// each top and bottom, the best run of columns is found in one pass.
Box fitRect(const Bitmap& solid, FitMode mode) {
    const Box all = solid.bounds();
    if (mode == FitMode::Cover)
        return all;
    // The time grows with the square of the rows, so tall art is laid on its side.
    const auto turned = [isTall = all.height > all.width](Point at) {
        return isTall ? Point{at.y, at.x} : at;
    };
    const auto [width, height] = turned({all.width, all.height});
    const std::int64_t ofClear = mode == FitMode::Inside ? -all.area() : -1;
    std::vector<std::int64_t> gains;
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            gains.push_back(solid.get(all.topLeft() + turned({x, y})) ? 1 : ofClear);
    Box best;
    std::int64_t most = 0;
    for (int top = 0; top < height; ++top) {
        std::vector<std::int64_t> columns(width);
        for (int bottom = top; bottom < height; ++bottom) {
            std::int64_t gain = 0;
            for (int x = 0, left = 0; x < width; ++x) {
                left = gain > 0 ? left : x;
                gain = std::max<std::int64_t>(gain, 0) + (columns[x] += gains[bottom * width + x]);
                if (gain > most) {
                    most = gain;
                    best = Box::spanning(turned({left, top}), turned({x, bottom}));
                }
            }
        }
    }
    return best.moved(all.topLeft());
}

HitShape fitRound(const Bitmap& solid, FitMode mode, bool isCapsule) {
    const SolidArea area(solid);
    const int size = std::max(solid.width(), solid.height());
    const Ring edge =
        mode == FitMode::Cover ? convexHull(boundaryPoints(solid)) : boundaryPoints(solid);
    // To cover the art or stay inside it, the centres settle the radius.
    const auto radiusFor = [&](const Round& round) {
        double least = HUGE_VAL;
        double most = 0;
        for (const Vec2 point : edge) {
            const double squared =
                squaredDistanceToSegment(point, {round[0], round[1]}, {round[2], round[3]});
            least = std::min(least, squared);
            most = std::max(most, squared);
        }
        if (mode == FitMode::Cover)
            return std::sqrt(most) + 0.01;
        // A pixel's side comes a little nearer than its corners do.
        return solid.get(pixelAt({round[0], round[1]})) ? std::sqrt(std::max(least - 0.25, 0.0))
                                                        : 0;
    };
    const auto cost = [&](const Round& round) {
        if (mode == FitMode::Best)
            return round[4] < 0.5
                       ? HUGE_VAL
                       : area.coverage({shapeOf(round, isCapsule).ring(round[4] / 300)}).wrong();
        const double radius = radiusFor(round);
        const double covered = radius * (std::numbers::pi * radius +
                                         2 * std::hypot(round[2] - round[0], round[3] - round[1]));
        return mode == FitMode::Cover ? covered : radius < 0.5 ? 0 : -covered;
    };
    std::vector<Round> found = startsFor(solid, mode, isCapsule);
    for (Round& round : found)
        round = descended(round, movesOf(isCapsule, mode == FitMode::Best), size, cost);
    Round best = std::ranges::min(found, {}, cost);
    if (mode != FitMode::Best)
        best[4] = (mode == FitMode::Cover ? std::ceil(4 * radiusFor(best))
                                          : std::floor(4 * radiusFor(best))) /
                  4;
    return shapeOf(best, isCapsule);
}

} // namespace hitscope
