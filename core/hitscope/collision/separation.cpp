#include <hitscope/collision/separation.h>

#include <hitscope/geometry/distance_transform.h>
#include <hitscope/geometry/runs.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/raster/box_index.h>

#include <limits>

namespace hitscope {
namespace {

constexpr int maxSeparation = 2048;

std::int64_t squaredLength(Point p) {
    return std::int64_t{p.x} * p.x + std::int64_t{p.y} * p.y;
}

std::int64_t squaredGap(const Box& a, const Box& b) {
    return squaredLength({std::max({a.x - b.right(), b.x - a.right(), 0}),
                          std::max({a.y - b.bottom(), b.y - a.bottom(), 0})});
}

Point clampToBox(const Box& box, Point to) {
    return {std::clamp(to.x, box.x, box.right() - 1), std::clamp(to.y, box.y, box.bottom() - 1)};
}

/// Visits each horizontal run of solid pixels, cut at multiples of 64, as a box.
template <typename Visit>
void forEachRun(const Raster& raster, const Box& chunk, const Visit& visit) {
    const auto mask = raster.mask(chunk);
    for (int y = 0; y < chunk.height; ++y)
        for (int x = 0; x < chunk.width; x += 64) {
            const auto readWord = [&](int) { return mask->word({x, y}); };
            forEachRunInWords(64, readWord, [&](int from, int to) {
                visit(Box{chunk.x + x + from, chunk.y + y, to - from, 1});
            });
        }
}

std::optional<Clearance> measureClearanceToSmall(const Raster& large, const Raster& small,
                                                 const Progress& progress) {
    std::vector<BoxIndex::Item> runs;
    small.forEachChunkIn(small.box(), [&](const Box& chunk) {
        forEachRun(small, chunk, [&](const Box& run) { runs.push_back({run}); });
    });
    if (runs.empty())
        return std::nullopt;
    const BoxIndex index(std::move(runs));
    std::vector<Box> chunks;
    large.forEachChunkIn(large.box(), [&](const Box& chunk) { chunks.push_back(chunk); });
    std::ranges::stable_sort(chunks, {},
                             [&](const Box& chunk) { return squaredGap(chunk, index.bounds()); });

    std::optional<Clearance> nearest;
    std::int64_t best = std::numeric_limits<std::int64_t>::max();
    for (const Box& chunk : chunks) {
        if (squaredGap(chunk, index.bounds()) >= best)
            break;
        forEachRun(large, chunk, [&](const Box& run) {
            progress.check();
            index.search([&](const Box& box) { return squaredGap(run, box) < best; },
                         [&](const BoxIndex::Item& item) {
                             best = squaredGap(run, item.box);
                             const Point pixelOnLarge = clampToBox(run, item.box.topLeft());
                             nearest = {pixelOnLarge, clampToBox(item.box, pixelOnLarge),
                                        std::sqrt(static_cast<double>(best))};
                         });
        });
    }
    return nearest;
}

/// The shortest move of `small` that ends the overlap. The search radius doubles until a move
/// within that radius is found.
std::optional<Point> findSeparatingMove(const Raster& large, const Raster& small,
                                        const Progress& progress) {
    const Mask moving(small.bits(small.box()));
    for (int reach = 8; reach <= maxSeparation; reach *= 2) {
        progress.check();
        const Box window = intersection(small.box().grown(reach), large.box());
        const Bitmap contacts = contactMap(Mask(large.bits(window)), moving);
        const Point unmoved =
            Point{small.box().right() - 1, small.box().bottom() - 1} - window.topLeft();
        std::optional<Point> best;
        for (int y = -reach; y <= reach; ++y)
            for (int x = -reach; x <= reach; ++x)
                if (!contacts.get(unmoved + Point{x, y}) &&
                    (!best || squaredLength({x, y}) < squaredLength(*best)))
                    best = Point{x, y};
        if (best && squaredLength(*best) <= squaredLength({reach, 0}))
            return best;
    }
    return std::nullopt;
}

} // namespace

bool canMeasureClearance(const Raster& a, const Raster& b) {
    return std::min(a.box().area(), b.box().area()) <= 4096 * 4096;
}

std::optional<Clearance> clearance(const Raster& a, const Raster& b, const Progress& progress) {
    if (!canMeasureClearance(a, b))
        throw InputError(
            {}, {}, "the gap is measured only when one sprite is within the limit of 4096×4096 px");
    if (b.box().area() <= a.box().area())
        return measureClearanceToSmall(a, b, progress);
    auto found = measureClearanceToSmall(b, a, progress);
    if (found)
        std::swap(found->ofA, found->ofB);
    return found;
}

std::optional<WidestGap> findWidestGapAmong(const Bitmap& wanted, const Bitmap& contacts,
                                            const Progress& progress) {
    if (contacts.count() == 0)
        return std::nullopt;
    Bitmap candidates = cropped(wanted, contacts.box());
    subtractBitmap(candidates, contacts);
    // The gap at a move is its distance from the nearest move that touches, less a pixel along each
    // axis.
    EuclideanDistanceTransform gaps(grown(contacts, 1));
    Point widest;
    std::int64_t widestSquared = -1;
    for (int y = 0; y < candidates.height(); ++y) {
        progress.check();
        std::span<const std::int64_t> squaredGaps;
        forEachRunInRow(candidates, y, true, [&](int from, int to) {
            if (squaredGaps.empty())
                squaredGaps = gaps.computeRow(y);
            for (int x = from; x < to; ++x)
                if (squaredGaps[x] > widestSquared) {
                    widestSquared = squaredGaps[x];
                    widest = {x, y};
                }
        });
    }
    if (widestSquared < 0)
        return std::nullopt;
    return WidestGap{widest, std::sqrt(static_cast<double>(widestSquared))};
}

std::optional<WidestGap> findWidestGapWithinBoxes(const Raster& a, const Raster& b,
                                                  const Progress& progress) {
    const Bitmap contacts = contactMap(Mask(a.bits(a.box())), Mask(b.bits(b.box())));
    Bitmap all = contacts;
    all.fill(all.box());
    std::optional<WidestGap> widest = findWidestGapAmong(all, contacts, progress);
    if (widest)
        widest->move =
            widest->move + a.box().topLeft() - Point{b.box().right() - 1, b.box().bottom() - 1};
    return widest;
}

std::optional<Separation> parting(const Raster& a, const Raster& b, const Progress& progress) {
    const bool bIsSmall = b.box().area() <= a.box().area();
    const Box& small = (bIsSmall ? b : a).box();
    if (std::max(small.width, small.height) > maxSeparation)
        return std::nullopt;
    const auto move =
        bIsSmall ? findSeparatingMove(a, b, progress) : findSeparatingMove(b, a, progress);
    if (!move)
        return std::nullopt;
    Separation result{bIsSmall ? *move : -*move};
    const auto overlapAreaAt = [&](int x, int y) {
        return static_cast<double>(testPair(a, b.moved({x, y}), 1, progress).area);
    };
    const Vec2 slope{overlapAreaAt(-1, 0) - overlapAreaAt(1, 0),
                     overlapAreaAt(0, -1) - overlapAreaAt(0, 1)};
    // When B is deep inside A, the overlap area has no gradient, so the direction of the separating
    // move is used.
    const Vec2 direction = slope == Vec2{} ? toVec(result.move) : slope;
    if (direction != Vec2{})
        result.normal = direction * (1 / direction.length());
    return result;
}

} // namespace hitscope
