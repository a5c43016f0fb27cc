// Exact sight lines beside a tuned walk that reads every pixel.
#include "shapes.h"
#include "timing.h"

#include <hitscope/pixel/sight.h>

#include <cstdlib>

namespace hitscope::bench {
namespace {

/// The peer: closed corners, ends inside a map of up to 16,384 px. It steps along the longer axis
/// in 32.32 fixed point over packed bits, with no clipping and no branch that is taken before a hit
/// or an exact corner.
std::optional<Point> walkEveryPixel(const Bitmap& map, Point from, Point to) {
    const std::uint64_t* words = map.row(0).data();
    const std::int64_t pitch = std::ssize(map.row(0)) * 64;
    const auto solid = [words](std::int64_t bit) { return (words[bit >> 6] >> (bit & 63)) & 1; };
    const auto pixel = [pitch](std::int64_t bit) {
        return Point{static_cast<int>(bit % pitch), static_cast<int>(bit / pitch)};
    };
    const std::int64_t dx = std::abs(to.x - from.x), dy = std::abs(to.y - from.y),
                       steps = std::max(dx, dy);
    const std::int64_t stepX = to.x < from.x ? -1 : 1, stepY = to.y < from.y ? -pitch : pitch;
    const std::int64_t along = dx >= dy ? stepX : stepY, across = dx >= dy ? stepY : stepX;
    // Rounded up, so that an exact corner lands just past a whole number, nearer than any other
    // crossing can.
    const std::int64_t halfSlope = steps == 0 ? 0 : ((std::min(dx, dy) << 31) + steps - 1) / steps;
    std::int64_t column = from.y * pitch + from.x, entry = column,
                 level = (std::int64_t{1} << 31) + halfSlope;
    for (std::int64_t step = 0; step < steps; ++step, level += 2 * halfSlope, column += along) {
        const std::int64_t exit = column + (level >> 32) * across;
        if (static_cast<std::uint32_t>(level) < 1U << 16) [[unlikely]] {
            for (const std::int64_t bit : {entry, entry + stepX, entry + stepY})
                if (solid(bit) != 0)
                    return pixel(bit);
        } else if ((solid(entry) | solid(exit)) != 0) {
            return pixel(solid(entry) != 0 ? entry : exit);
        }
        entry = exit + along;
    }
    return solid(entry) != 0 ? std::optional(to) : std::nullopt;
}

using RayEnds = std::vector<std::pair<Point, Point>>;

template <class Cast>
Contender castAll(const RayEnds& rays, Cast cast) {
    return [&rays, cast] {
        std::int64_t sum = 0;
        for (const auto& [from, to] : rays)
            sum += cast(from, to).value_or(Point{}).x;
        return sum;
    };
}

void measureRays(Run& run) {
    for (const ObstacleMap& obstacles : obstacleMaps(4096, 4096)) {
        const SightMap map(obstacles.bits);
        Dice dice(3);
        RayEnds rays(16384);
        for (auto& ray : rays)
            ray = {dice.within(map.bits().box()), dice.within(map.bits().box())};
        const auto ours = [&](Point from, Point to) { return map.firstSolid(from, to); };
        const auto walk = [&](Point from, Point to) {
            return walkEveryPixel(map.bits(), from, to);
        };
        const std::string name = "ray" + obstacles.name;
        if (!std::ranges::all_of(rays, [&](const auto& r) {
                return ours(r.first, r.second) == walk(r.first, r.second);
            }))
            run.addFailure(name + " differs from the per-pixel walk");
        const std::vector<double> seconds = race(run, {castAll(rays, ours), castAll(rays, walk)});
        run.addFigure(name + ".ours", seconds[0] * 1e9 / static_cast<double>(rays.size()), "ns");
        run.addFigure(name + ".walk", seconds[1] * 1e9 / static_cast<double>(rays.size()), "ns");
        run.addRatio(name, seconds[1] / seconds[0]);
    }
}

} // namespace

HITSCOPE_BENCH_SECTION("pixel.rays", measureRays)

} // namespace hitscope::bench
