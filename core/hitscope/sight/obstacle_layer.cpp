#include <hitscope/sight/obstacle_layer.h>

#include <hitscope/base/phrases.h>
#include <hitscope/pixel/bit_algebra.h>

namespace hitscope {

SparseBitmap buildObstacleLayer(const PreparedScene& scene, const Progress& progress) {
    constexpr int tileSide = SparseBitmap::tileSide;
    SparseBitmap walls;
    const auto everywhere = [](const Box&) { return true; };
    scene.obstacles().search(everywhere, [&](const BoxIndex::Item& item) {
        scene.obstacle(item.id).forEachChunk(everywhere, [&](const Box& chunk) {
            const Point first = SparseBitmap::toTileOrigin(chunk.topLeft());
            for (int y = first.y; y < chunk.bottom(); y += tileSide)
                for (int x = first.x; x < chunk.right(); x += tileSide)
                    walls.tile({x, y});
            if (walls.tileCount() > limits::gapTiles)
                throw InputError({}, {},
                                 QString("the walls reach into more squares of %1 pixels than the "
                                         "limit of %2 for finding gaps; study a part of the map")
                                     .arg(sizeText(tileSide, tileSide), grouped(limits::gapTiles)));
        });
    });
    const std::vector<Point> tiles = walls.tiles();
    parallelFor(tiles.size(), progress, [&](std::size_t index) {
        walls.tile(tiles[index]) =
            obstacleBits(scene, SparseBitmap::tileBox(tiles[index]), {}, progress);
    });
    return walls;
}

Bitmap findThinPixels(const Bitmap& bits, int side) {
    Bitmap thin = bits;
    subtractBitmap(thin, dilateBySquare(erodeBySquare(bits, side), side));
    return cropped(thin, thin.box().grown(-side));
}

Box computeSparseBounds(const SparseBitmap& walls) {
    Box bounds;
    for (const Point tile : walls.tiles())
        bounds = enclosing(walls.cropped(SparseBitmap::tileBox(tile)).bounds().moved(tile), bounds);
    return bounds;
}

RunRegions findFreeRegions(const SparseBitmap& walls, const Box& area, Corners corners,
                           const Progress& progress) {
    RunRegions spaces(corners == Corners::Open);
    std::vector<Box> tiles;
    for (const Point tile : walls.tiles())
        if (SparseBitmap::tileBox(tile).meets(area))
            tiles.push_back(intersection(SparseBitmap::tileBox(tile), area));
    int y = area.y;
    const auto addFreeRowsTo = [&](int bottom) {
        if (y < bottom) {
            spaces.addRows(y, bottom - y);
            spaces.addRun(area.x, area.right());
            y = bottom;
        }
    };
    for (auto next = tiles.begin(); next != tiles.end();) {
        progress.check();
        const Box first = *next;
        std::vector<std::pair<Box, Bitmap>> row;
        for (; next != tiles.end() && next->y == first.y; ++next)
            row.emplace_back(*next, walls.cropped(*next));
        addFreeRowsTo(first.y);
        for (; y < first.bottom(); ++y) {
            spaces.addRows(y, 1);
            int x = area.x;
            for (const auto& [box, bits] : row) {
                spaces.addRun(x, box.x);
                x = box.right();
                spaces.addRuns(bits, y - box.y, box.x, false);
            }
            spaces.addRun(x, area.right());
            if (spaces.runCount() > limits::freeRuns)
                throw InputError({}, {},
                                 "the walls cut the rows into more than the limit of " +
                                     counted(limits::freeRuns, "stretch", "stretches") +
                                     " for finding rooms; raise the threshold to drop specks");
        }
    }
    addFreeRowsTo(area.bottom());
    spaces.finish();
    return spaces;
}

bool hasSolidObstacle(const PreparedScene& scene) {
    bool isFound = false;
    const auto keepSearching = [&](const Box&) { return !isFound; };
    scene.obstacles().search(keepSearching, [&](const BoxIndex::Item& item) {
        const Raster& raster = scene.obstacle(item.id);
        raster.forEachChunk(keepSearching, [&](const Box& chunk) {
            isFound = isFound || raster.bits(chunk).count() > 0;
        });
    });
    return isFound;
}

} // namespace hitscope
