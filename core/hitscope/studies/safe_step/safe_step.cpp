// A step jumps a wall when it links two free pixels in different connected components, so no line
// needs testing. Jump lengths are tried in ranges, shortest first. For each range the walls' edges
// are cut into blocks as long as its jumps, and the free space round each block is labelled into
// connected components.
#include <hitscope/studies/safe_step/safe_step.h>

#include <hitscope/raster/board.h>
#include <hitscope/sight/obstacle_layer.h>

#include <bit>

namespace hitscope {
namespace {

/// A closed hollow no larger than this a side is a flaw in the wall, and no place to look from.
constexpr int largestPinhole = 8;

struct Jump {
    int length = 0;
    bool leavesMap = false;
    /// The offset along the minor axis. Smaller is preferred, since it is easier to read.
    int slant = 0;
    Point from{};
    Point to{};

    auto rank() const { return std::tuple(length, leavesMap, slant, from.y, from.x, to.y, to.x); }
};

void keepShorter(std::optional<Jump>& best, const std::optional<Jump>& jump) {
    if (jump && (!best || jump->rank() < best->rank()))
        best = jump;
}

/// The top-lefts of the blocks, counted from `origin`, that hold a wall pixel beside a free one.
std::vector<Point> findEdgeBlocks(const SparseBitmap& walls, Point origin, int side,
                                  const Progress& progress) {
    constexpr int tileSide = SparseBitmap::tileSide;
    const std::vector<Point> tiles = walls.tiles();
    std::vector<std::vector<Point>> blocksByTile(tiles.size());
    const auto sortUnique = [](std::vector<Point>& points) {
        std::ranges::sort(points, readsBefore);
        points.erase(std::unique(points.begin(), points.end()), points.end());
    };
    parallelFor(tiles.size(), progress, [&](std::size_t index) {
        const Box area = SparseBitmap::tileBox(tiles[index]).grown(1);
        const Bitmap bits = walls.cropped(area);
        std::vector<Point>& blocks = blocksByTile[index];
        for (int y = 1; y <= tileSide; ++y)
            for (int x = 1; x <= tileSide; x += 64) {
                const std::uint64_t inside = bits.word({x - 1, y}) & bits.word({x + 1, y}) &
                                             bits.word({x, y - 1}) & bits.word({x, y + 1});
                for (std::uint64_t edge = bits.word({x, y}) & ~inside; edge != 0;
                     edge &= edge - 1) {
                    const Point at = area.topLeft() + Point{x + std::countr_zero(edge), y} - origin;
                    if (const Point block = origin + Point{at.x / side * side, at.y / side * side};
                        blocks.empty() || blocks.back() != block)
                        blocks.push_back(block);
                }
            }
        sortUnique(blocks);
    });
    std::vector<Point> blocks;
    for (const std::vector<Point>& tileBlocks : blocksByTile)
        blocks.insert(blocks.end(), tileBlocks.begin(), tileBlocks.end());
    sortUnique(blocks);
    return blocks;
}

/// The shortest jump, if any is at most `longest`, that starts in or beside the block.
std::optional<Jump> findShortestJump(const Box& block, int longest, const SparseBitmap& walls,
                                     Corners corners, const std::optional<Box>& map) {
    const Box window = block.grown(2 * longest + 1);
    const RunRegions components(walls.cropped(window), false, corners == Corners::Open);
    if (components.regions().size() < 2)
        return std::nullopt;
    const Box inner = Box{0, 0, window.width, window.height}.grown(-1);
    const auto runsIn = [&](const Box& area) {
        std::vector<std::pair<Box, int>> runs;
        components.forEachRun(area.moved(-window.topLeft()), [&](const Box& run, int component) {
            const Box& all = components.regions()[component].box;
            if (std::max(all.width, all.height) > largestPinhole || !inner.encloses(all))
                runs.emplace_back(intersection(run.moved(window.topLeft()), area), component);
        });
        return runs;
    };
    std::optional<Jump> best;
    const auto ends = runsIn(block.grown(longest + 1));
    for (const auto& [start, component] : runsIn(block.grown(1)))
        for (const auto& [end, other] : ends) {
            if (other == component || std::abs(end.y - start.y) > (best ? best->length : longest))
                continue;
            Point from{std::clamp(end.x, start.x, start.right() - 1), start.y};
            Point to{std::clamp(from.x, end.x, end.right() - 1), end.y};
            if (readsBefore(to, from))
                std::swap(from, to);
            const auto [slant, length] = std::minmax({std::abs(to.x - from.x), to.y - from.y});
            if (length > longest)
                continue;
            const bool leavesMap = map && !(map->contains(from) && map->contains(to));
            keepShorter(best, Jump{length, leavesMap, slant, from, to});
        }
    return best;
}

} // namespace

SafeStep findSafeStep(const PreparedScene& scene, const Progress& progress) {
    const Corners corners = scene.settings().corners;
    const SparseBitmap walls = buildObstacleLayer(scene, progress.stage(0, 0.2));
    const Point origin = computeSparseBounds(walls).topLeft();
    const std::optional<Box> map = computeMapBounds(scene);
    const Progress quiet{.stop = progress.stop, .threads = progress.threads};
    // 4, 6, 8, 12, 16, 24, …
    for (int longest = 4; longest <= limits::step;
         longest += static_cast<int>(std::bit_floor(1U * longest)) / 2) {
        progress.report(std::log2(longest) / std::log2(limits::step));
        const std::vector<Point> blocks = findEdgeBlocks(walls, origin, longest, quiet);
        std::vector<std::optional<Jump>> jumps(blocks.size());
        parallelFor(blocks.size(), quiet, [&](std::size_t index) {
            jumps[index] = findShortestJump({blocks[index].x, blocks[index].y, longest, longest},
                                            longest, walls, corners, map);
        });
        std::optional<Jump> best;
        for (const std::optional<Jump>& jump : jumps)
            keepShorter(best, jump);
        if (best) {
            const SightLine witness{best->from, best->to};
            return {best->length - 1, witness, testLine(scene, witness).first.value_or(best->from)};
        }
    }
    return {};
}

} // namespace hitscope
