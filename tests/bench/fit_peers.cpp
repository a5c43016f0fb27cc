#include "fit_peers.h"

#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/tracing.h>
#include <hitscope/pixel/bit_algebra.h>

#include <set>

namespace hitscope::bench {
namespace {

/// A peer's ring may cross itself, so it is filled by the even-odd rule, on 16 lines to a row of
/// pixels.
double wrongArea(const Bitmap& solid, const Ring& ring) {
    const SolidArea area(solid);
    if (!findSelfIntersection(ring))
        return area.coverage({clockwise(ring)}).wrong();
    constexpr int lines = 16;
    std::vector<Ring> strips;
    for (int line = 0; line < lines * solid.height(); ++line) {
        const double top = 1.0 * line / lines;
        const double y = top + 0.5 / lines;
        std::vector<double> xs;
        for (Vec2 from = ring.back(); const Vec2 to : ring) {
            if ((from.y < y) != (to.y < y))
                xs.push_back(from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y));
            from = to;
        }
        std::ranges::sort(xs);
        for (std::size_t at = 0; at < xs.size(); at += 2)
            strips.push_back({{xs[at], top},
                              {xs[at + 1], top},
                              {xs[at + 1], top + 1.0 / lines},
                              {xs[at], top + 1.0 / lines}});
    }
    return area.coverage(strips).wrong();
}

} // namespace

// Lowering epsilon admits the farthest point of all, so one pass goes through every epsilon.
std::vector<Ring> douglasPeucker(const Ring& outline, std::size_t most) {
    std::vector<Ring> rings;
    for (std::set<std::size_t> kept{0, outline.size()}; kept.size() <= most;) {
        std::size_t farthest = 0;
        double greatest = 0;
        for (auto from = kept.begin(), to = std::next(from); to != kept.end(); from = to++)
            for (std::size_t index = *from + 1; index < *to; ++index)
                if (const double off = distanceToSegment(outline[index], outline[*from],
                                                         outline[*to % outline.size()]);
                    off > greatest) {
                    greatest = off;
                    farthest = index;
                }
        if (!kept.insert(farthest).second)
            break;
        if (kept.size() > 3)
            std::transform(kept.begin(), std::prev(kept.end()),
                           std::back_inserter(rings.emplace_back()),
                           [&](std::size_t index) { return outline[index]; });
    }
    return rings;
}

Ring visvalingam(Ring outline, std::size_t count) {
    while (outline.size() > count) {
        const auto triangle = [&](const Vec2& at) {
            const std::size_t index = &at - outline.data();
            return std::abs(cross(outline[(index + outline.size() - 1) % outline.size()] - at,
                                  outline[(index + 1) % outline.size()] - at));
        };
        outline.erase(std::ranges::min_element(outline, {}, triangle));
    }
    return outline;
}

double peersWrongArea(const Bitmap& solid, std::size_t vertices) {
    const Bitmap framed = cropped(solid, solid.box().grown(1));
    const Ring outline = traceLargestOutline(framed, true);
    double least = wrongArea(framed, visvalingam(outline, vertices));
    for (const Ring& ring : douglasPeucker(outline, vertices))
        least = std::min(least, wrongArea(framed, ring));
    return least;
}

} // namespace hitscope::bench
