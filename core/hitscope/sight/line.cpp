#include <hitscope/base/limits.h>
#include <hitscope/sight/conditional_walls.h>
#include <hitscope/sight/cover.h>
#include <hitscope/sight/line.h>

namespace hitscope {
namespace {

// The obstacle layer is never built as one bitmap. A line asks the chunks of the sprites that it
// passes, nearest first, so moving a wall rebuilds nothing and empty space costs nothing.
struct ChunkOnLine {
    /// No pixel of the chunk is fewer steps than this from the line's start.
    int distance;
    int sprite;
    Box box;
};

int manhattanDistanceToBox(Point from, const Box& box) {
    return std::max({box.x - from.x, from.x - box.right() + 1, 0}) +
           std::max({box.y - from.y, from.y - box.bottom() + 1, 0});
}

/// Orders the pixels of an exact line. Of the two beside a corner, the one a step along x comes
/// first.
std::pair<int, int> computeOrderOnLine(Point from, Point pixel) {
    return {std::abs(pixel.x - from.x) + std::abs(pixel.y - from.y), std::abs(pixel.y - from.y)};
}

std::vector<ChunkOnLine> findChunksAlongLine(const PreparedScene& scene, const SightLine& line) {
    std::vector<ChunkOnLine> chunks;
    const auto isNearLine = [&](const Box& box) { return line.mayTouchBox(box); };
    scene.obstacles().search(isNearLine, [&](const BoxIndex::Item& item) {
        if (line.isBlockedBy(item.id) && !scene.scene().sprites[item.id].map.wall.isConditional())
            scene.obstacle(item.id).forEachChunk(isNearLine, [&](const Box& chunk) {
                chunks.push_back({manhattanDistanceToBox(line.from, chunk), item.id, chunk});
            });
    });
    std::ranges::sort(chunks, {}, &ChunkOnLine::distance);
    return chunks;
}

/// The first sample before number `before` that is solid in a chunk; otherwise `before`.
int findFirstSolidSample(const SightLine& line, int step, const Box& chunk, const Bitmap& bits,
                         int before) {
    const Box part = intersection(chunk, line.crop());
    const bool isMostlyHorizontal = line.crop().width >= line.crop().height;
    const int start = isMostlyHorizontal ? line.from.x : line.from.y;
    const int oneEdge = std::abs((isMostlyHorizontal ? part.x : part.y) - start);
    const int otherEdge = std::abs((isMostlyHorizontal ? part.right() : part.bottom()) - 1 - start);
    const int end = std::min(before, std::max(oneEdge, otherEdge) / step + 1);
    for (int sample = (std::min(oneEdge, otherEdge) + step - 1) / step; sample < end; ++sample)
        if (bits.get(line.at(std::int64_t{sample} * step) - chunk.topLeft()))
            return sample;
    return before;
}

/// No step skips such a wall, since a game that has them tests their lines.
void addConditionalWalls(const PreparedScene& scene, const SightLine& line, int step,
                         LineResult& result) {
    const std::optional<WallCrossing> crossing = findBlockingCrossing(scene, line);
    if (!crossing)
        return;
    const auto isNearerThan = [&](std::optional<Point> pixel) {
        return !pixel || computeOrderOnLine(line.from, crossing->pixel) <
                             computeOrderOnLine(line.from, *pixel);
    };
    if (isNearerThan(result.first)) {
        result.first = crossing->pixel;
        result.blocker = crossing->sprite;
    }
    if (isNearerThan(result.hit)) {
        result.hit = crossing->pixel;
        result.reads = static_cast<int>(crossing->fraction * line.span()) / step + 1;
    }
}

std::optional<SightTarget> findSightTarget(const PreparedScene& scene, ObjectRef eye,
                                           ObjectRef object) {
    SightTarget target{.view = findViewCone(scene, eye)};
    if (object.isSprite) {
        target.area = scene.rasters()[object.index].box();
        if (std::max(target.area.width, target.area.height) > limits::targetSide)
            return std::nullopt;
    } else if (target.size = scene.scene().pieces[object.index].size; target.size > 0) {
        const Point centre = scene.eyePixel(object);
        target.area = Box::spanning(centre, centre).grown(static_cast<int>(target.size / 2));
    }
    return target.area.empty() ? std::nullopt : std::optional(target);
}

Bitmap drawObstacles(const PreparedScene& scene, const Box& area, const SightLine& line,
                     bool hasOneWayWalls, const Progress& progress) {
    Bitmap solid(area.width, area.height);
    scene.obstacles().forEachMeeting(area, [&](const BoxIndex::Item& item) {
        const Raster& raster = scene.obstacle(item.id);
        const WallRule& rule = scene.scene().sprites[item.id].map.wall;
        if (line.isBlockedBy(item.id) && !(hasOneWayWalls ? rule.isTerrain : rule.isConditional()))
            raster.forEachChunkIn(area, [&](const Box& chunk) {
                progress.check();
                solid.draw(raster.sightMap(chunk)->bits(), chunk.topLeft() - area.topLeft());
            });
    });
    return solid;
}

} // namespace

Point SightLine::at(std::int64_t i) const {
    const std::int64_t n = span();
    if (n == 0)
        return from;
    const auto along = [&](int d) { return static_cast<int>(floorDivide(2 * i * d + n, 2 * n)); };
    return from + Point{along(to.x - from.x), along(to.y - from.y)};
}

bool SightLine::mayTouchBox(const Box& box) const {
    if (!box.meets(crop()))
        return false;
    // In half pixels: the box's centre is no farther from the line than its corners reach.
    const std::int64_t dx = to.x - from.x;
    const std::int64_t dy = to.y - from.y;
    const std::int64_t across =
        dx * (2 * (box.y - from.y) + box.height - 1) - dy * (2 * (box.x - from.x) + box.width - 1);
    return std::abs(across) <= std::abs(dx) * box.height + std::abs(dy) * box.width;
}

ViewCone findViewCone(const PreparedScene& scene, ObjectRef eye) {
    return eye.isSprite ? ViewCone() : scene.scene().pieces[eye.index].view;
}

SightLine lineBetween(const PreparedScene& scene, ObjectRef from, ObjectRef to) {
    const Point eye = scene.eyePixel(from), seen = scene.eyePixel(to);
    return {eye,
            seen,
            from.sprite(),
            to.sprite(),
            findViewCone(scene, from).misses(seen - eye),
            findSightTarget(scene, from, to)};
}

Cover VisibleShare::cover() const {
    if (seen == 0)
        return Cover::Total;
    if (4 * seen <= total)
        return Cover::ThreeQuarters;
    return 2 * seen <= total ? Cover::Half : Cover::None;
}

LineResult testLine(const PreparedScene& scene, const SightLine& line) {
    LineResult result = testLine(scene, line, scene.settings().step, scene.settings().corners);
    result.unsampled = scene.settings().sight != SightTest::Stepped;
    if (line.target)
        if (const VisibleShare share = computeCoverField(scene, line).share(); share.total > 0)
            result.share = share;
    result.goesByShare = result.share && scene.settings().sight == SightTest::Any;
    return result;
}

LineResult testLine(const PreparedScene& scene, const SightLine& line, int step, Corners corners) {
    if (step < 1)
        throw InputError({}, {}, "the step must be at least 1");
    LineResult result{.outOfView = line.outOfView};
    scene.obstacles().search(
        [&, crop = line.crop()](const Box& box) { return !result.boxTest && box.meets(crop); },
        [&](const BoxIndex::Item& item) { result.boxTest = line.isBlockedBy(item.id); });

    int hitSample = line.sampleCount(step);
    for (const ChunkOnLine& chunk : findChunksAlongLine(scene, line)) {
        // Every sample lies on the exact line, so nothing past the sampled hit can come first in
        // either test.
        if (result.hit && chunk.distance > computeOrderOnLine(line.from, *result.hit).first)
            break;
        const auto map = scene.obstacle(chunk.sprite).sightMap(chunk.box);
        const Point corner = chunk.box.topLeft();
        const auto solid = map->firstSolid(line.from - corner, line.to - corner, corners);
        if (!solid)
            continue;
        const Point pixel = *solid + corner;
        // Of several sprites on the same pixel, the earliest is the blocker.
        if (!result.first ||
            std::pair(computeOrderOnLine(line.from, pixel), chunk.sprite) <
                std::pair(computeOrderOnLine(line.from, *result.first), result.blocker)) {
            result.first = pixel;
            result.blocker = chunk.sprite;
        }
        hitSample = findFirstSolidSample(line, step, chunk.box, map->bits(), hitSample);
        if (hitSample < line.sampleCount(step))
            result.hit = line.at(std::int64_t{hitSample} * step);
    }
    result.reads = result.hit ? hitSample + 1 : hitSample;
    addConditionalWalls(scene, line, step, result);
    return result;
}

Bitmap obstacleBits(const PreparedScene& scene, const Box& area, const SightLine& line,
                    const Progress& progress) {
    return drawObstacles(scene, area, line, true, progress);
}

Bitmap opaqueObstacleBits(const PreparedScene& scene, const Box& area, const SightLine& line,
                          const Progress& progress) {
    return drawObstacles(scene, area, line, false, progress);
}

bool isObstacleAt(const PreparedScene& scene, Point pixel, const SightLine& line) {
    bool solid = false;
    scene.obstacles().forEachMeeting(Box::spanning(pixel, pixel), [&](const BoxIndex::Item& item) {
        solid = solid || (line.isBlockedBy(item.id) && scene.obstacle(item.id).solidAt(pixel));
    });
    return solid;
}

} // namespace hitscope
