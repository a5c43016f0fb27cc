// An obstacle that lies wholly before the target hides a range of directions, whichever pixel is
// looked at. So those are found once, from the runs of obstacle pixels in the wedge of sight. Only
// the obstacles level with the target need a line for each pixel.
#include <hitscope/sight/cover.h>

#include <hitscope/geometry/runs.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/sight/conditional_walls.h>
#include <hitscope/sight/view_cone.h>

namespace hitscope {
namespace {

/// A direction from the eye's centre: along the axis that leads to the target, and across it.
struct Bearing {
    std::int64_t along = 0;
    std::int64_t across = 0;

    friend bool operator<(Bearing a, Bearing b) { return a.across * b.along < b.across * a.along; }
};

/// The directions toward a target that no obstacle before it blocks.
class OpenDirections {
public:
    /// The eye lies outside the area.
    OpenDirections(Point eye, const Box& area, Corners corners)
        : eye_(eye), includesEnds_(corners == Corners::Open) {
        const int apartX = std::max(area.x - eye.x, eye.x - area.right() + 1);
        const int apartY = std::max(area.y - eye.y, eye.y - area.bottom() + 1);
        isHorizontal_ = apartX >= apartY;
        isForward_ = isHorizontal_ ? area.x > eye.x : area.y > eye.y;
        ranges_.push_back(findShadow(area));
    }

    bool empty() const { return ranges_.empty(); }

    /// The rows or columns of `box` that the area has too, and those before them.
    std::pair<Box, Box> splitAt(const Box& box, const Box& area) const {
        const Box level = isHorizontal_ ? Box{area.x, box.y, area.width, box.height}
                                        : Box{box.x, area.y, box.width, area.height};
        Box before = box;
        int& length = isHorizontal_ ? before.width : before.height;
        length -= isHorizontal_ ? area.width : area.height;
        if (!isForward_)
            before = before.moved(isHorizontal_ ? Point{area.width, 0} : Point{0, area.height});
        return {level, before};
    }

    void block(const Box& obstacle) {
        const Range shadow = findShadow(obstacle);
        kept_.clear();
        for (const Range& range : ranges_)
            for (const Range& part : {Range{range.low, std::min(range.high, shadow.low)},
                                      Range{std::max(range.low, shadow.high), range.high}})
                if (isOrdered(part.low, part.high))
                    kept_.push_back(part);
        std::swap(ranges_, kept_);
    }

    Bitmap rasterise(const Box& area) const {
        Bitmap open(area.width, area.height);
        for (int y = area.y; y < area.bottom(); ++y)
            for (const Range& range : ranges_) {
                Box row{area.x, y, area.width, 1};
                row = findRowPartWhere(row, [&](int x) {
                    return isOrdered(range.low, toBearing({x, y}));
                });
                row = findRowPartWhere(row, [&](int x) {
                    return isOrdered(toBearing({x, y}), range.high);
                });
                open.fill(row.moved(-area.topLeft()));
            }
        return open;
    }

private:
    struct Range {
        Bearing low;
        Bearing high;
    };

    bool isOrdered(Bearing low, Bearing high) const {
        return includesEnds_ ? !(high < low) : low < high;
    }

    /// In half pixels, so that corners are whole too.
    Bearing toBearing(Point pixel) const {
        const Point offset = pixel - eye_;
        const std::int64_t along = isHorizontal_ ? offset.x : offset.y;
        return {2 * (isForward_ ? along : -along),
                2 * std::int64_t{isHorizontal_ ? offset.y : offset.x}};
    }

    Range findShadow(const Box& box) const {
        const Bearing first = toBearing(box.topLeft());
        const Bearing last = toBearing({box.right() - 1, box.bottom() - 1});
        const std::int64_t near = std::max<std::int64_t>(std::min(first.along, last.along) - 1, 0);
        const std::int64_t far = std::max(first.along, last.along) + 1;
        const std::int64_t low = first.across - 1;
        const std::int64_t high = last.across + 1;
        return {{low > 0 ? far : near, low}, {high > 0 ? near : far, high}};
    }

    Point eye_;
    /// Whether a line that only meets a corner is clear.
    bool includesEnds_;
    bool isHorizontal_ = false;
    bool isForward_ = false;
    std::vector<Range> ranges_;
    std::vector<Range> kept_;
};

void blockByObstaclesIn(const Box& before, const ViewWedge& wedge, const PreparedScene& scene,
                        const SightLine& line, OpenDirections& open) {
    constexpr int bandRows = 32;
    const auto isWanted = [&](const Box& box) {
        return !open.empty() && wedge.mayMeet(intersection(box, before));
    };
    const auto blockByChunk = [&](const Bitmap& bits, const Box& chunk) {
        const Box part = intersection(chunk, before);
        for (int top = part.y; top < part.bottom() && !open.empty(); top += bandRows) {
            const Box band = wedge.clip(intersection(part, {part.x, top, part.width, bandRows}));
            for (int y = band.y; y < band.bottom(); ++y)
                forEachRunBetween(
                    band.x, band.right(),
                    [&](int x) {
                        return bits.word(Point{x, y} - chunk.topLeft());
                    },
                    [&](int from, int to) {
                        open.block({from, y, to - from, 1});
                    });
        }
    };
    scene.obstacles().search(isWanted, [&](const BoxIndex::Item& item) {
        if (!line.isBlockedBy(item.id) || scene.scene().sprites[item.id].map.wall.isConditional())
            return;
        const Raster& raster = scene.obstacle(item.id);
        raster.forEachChunk(isWanted, [&](const Box& chunk) {
            blockByChunk(raster.sightMap(chunk)->bits(), chunk);
        });
    });
}

/// Clears each seen pixel whose line meets an obstacle pixel of `box`.
void hideByObstaclesIn(const Box& box, const PreparedScene& scene, const SightLine& line,
                       CoverField& field) {
    Bitmap solid = opaqueObstacleBits(scene, box, line);
    if (solid.count() == 0)
        return;
    const SightMap map(std::move(solid));
    const Bitmap candidates = field.seen;
    const Point shift = field.area.topLeft() - box.topLeft();
    for (int y = 0; y < candidates.height(); ++y)
        forEachRunInRow(candidates, y, true, [&](int from, int to) {
            for (int x = from; x < to; ++x)
                if (map.firstSolid(line.from - box.topLeft(), Point{x, y} + shift,
                                   scene.settings().corners))
                    field.seen.set({x, y}, false);
        });
}

Bitmap drawTarget(const PreparedScene& scene, const SightLine& line) {
    const auto& [area, size, view] = *line.target;
    if (line.toSprite >= 0)
        return scene.rasters()[line.toSprite].bits(area);
    Bitmap disc(area.width, area.height);
    const int reach = area.width / 2;
    for (int y = -reach; y <= reach; ++y) {
        const int half = findRowPartWhere({0, 0, reach + 1, 1}, [&, size = size](int x) {
                             return 4.0 * (x * x + y * y) <= size * size;
                         }).width;
        disc.fill({reach - half + 1, y + reach, 2 * half - 1, 1});
    }
    return disc;
}

} // namespace

CoverField computeCoverField(const PreparedScene& scene, const SightLine& line) {
    return computeCoverField(scene, line, drawTarget(scene, line));
}

CoverField computeCoverField(const PreparedScene& scene, const SightLine& line, Bitmap target) {
    const Box area = line.target->area;
    CoverField field{area, std::move(target)};
    field.seen = field.target;
    if (const ViewCone& view = line.target->view; view != ViewCone())
        intersectBitmap(field.seen, rasteriseViewCone(view, line.from, area));

    const ViewWedge wedge(line.from, area);
    Box level = line.bounds();
    if (!area.contains(line.from)) {
        OpenDirections open(line.from, area, scene.settings().corners);
        const auto [beside, before] = open.splitAt(line.bounds(), area);
        blockByObstaclesIn(before, wedge, scene, line, open);
        intersectBitmap(field.seen, open.rasterise(area));
        // Lines are at most about 45° from the axis, unless the target is near.
        level = intersection(beside, area.grown(2 * std::max(area.width, area.height) + 2));
    }
    if (field.seen.count() == 0)
        return field;
    hideByObstaclesIn(level, scene, line, field);
    if (const std::optional<Bitmap> hidden = markConditionalShadows(scene, line, area))
        subtractBitmap(field.seen, *hidden);
    return field;
}

} // namespace hitscope
