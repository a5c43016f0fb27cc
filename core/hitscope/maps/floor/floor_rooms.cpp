#include <hitscope/maps/floor/floor_rooms.h>

#include <hitscope/geometry/move_grid.h>
#include <hitscope/geometry/polygon_fill.h>
#include <hitscope/geometry/run_regions.h>
#include <hitscope/geometry/runs.h>
#include <hitscope/pixel/bit_algebra.h>

namespace hitscope {
namespace {

constexpr int squareCells = FloorImage::cellsPerSquare;

/// Brightness counts for less than hue, since shadows and highlights lie on any floor.
int computeSquaredColourDistance(QRgb a, QRgb b) {
    const int red = qRed(a) - qRed(b);
    const int green = qGreen(a) - qGreen(b);
    const int blue = qBlue(a) - qBlue(b);
    const int brightness = (red + 2 * green + blue) / 4;
    return brightness * brightness / 3 + (red - green) * (red - green) +
           (blue - green) * (blue - green);
}

/// The colours that are common round a cell, so that one click takes a chequered floor whole.
std::vector<QRgb> findCommonColours(const QImage& cells, Point centre, int tolerance) {
    std::vector<QRgb> samples;
    const Box patch = Box::spanning(centre, centre).grown(squareCells * 3 / 8);
    for (int y = patch.y; y < patch.bottom(); ++y)
        for (int x = patch.x; x < patch.right(); ++x)
            if (cells.valid(x, y) && qAlpha(texelRow(cells, y)[x]) >= 128)
                samples.push_back(texelRow(cells, y)[x]);
    const auto least = std::ssize(samples) / 7;
    std::vector<QRgb> common;
    while (!samples.empty()) {
        const auto isNear = [&](QRgb colour) {
            return [=](QRgb other) {
                return 4 * computeSquaredColourDistance(colour, other) <= tolerance * tolerance;
            };
        };
        const auto countNear = [&](QRgb colour) {
            return std::ranges::count_if(samples, isNear(colour));
        };
        const QRgb best = std::ranges::max(samples, {}, countNear);
        if (countNear(best) < least && !common.empty())
            break;
        common.push_back(best);
        std::erase_if(samples, isNear(best));
    }
    return common;
}

Bitmap markColours(const QImage& cells, const std::vector<QRgb>& colours, int tolerance) {
    Bitmap matches(cells.width(), cells.height());
    for (int y = 0; y < cells.height(); ++y)
        for (int x = 0; x < cells.width(); ++x) {
            const QRgb colour = texelRow(cells, y)[x];
            const auto isNear = [&](QRgb other) {
                return computeSquaredColourDistance(colour, other) <= tolerance * tolerance;
            };
            if (qAlpha(colour) >= 128 && std::ranges::any_of(colours, isNear))
                matches.row(y)[x / 64] |= std::uint64_t{1} << (x % 64);
        }
    return matches;
}

/// Morphological opening and closing by a square.
Bitmap openBySquare(const Bitmap& bits, int side) {
    return dilateBySquare(erodeBySquare(bits, side), side);
}

Bitmap closeBySquare(const Bitmap& bits, int side) {
    return erodeBySquare(dilateBySquare(bits, side), side);
}

Bitmap fillLasso(const FloorImage& image, std::vector<Vec2> points) {
    for (Vec2& point : points)
        point = image.toCells(point);
    const Box all = toBox(image.cells.rect());
    const Box map = all.grown(-FloorImage::margin);
    Bitmap cells(all.width, all.height);
    cells.draw(fillPolygon(points, map), map.topLeft());
    return cells;
}

} // namespace

FloorRooms::FloorRooms(const FloorImage& image, const std::vector<FloorMark>& marks,
                       const FloorOptions& options, const Progress& progress)
    : floor_(image.cells.width(), image.cells.height()), excluded_(floor_),
      rooms_(floor_.box().area()) {
    // A lasso that excludes also stops earlier clicks, so that it can cut off a spill.
    for (const FloorMark& mark : marks)
        if (mark.kind == FloorMark::Kind::Exclude)
            excluded_.draw(fillLasso(image, mark.points), {});
    for (const FloorMark& mark : marks) {
        progress.check();
        if (mark.points.size() == 1)
            addClick(image, mark, options.tolerance);
        else if (mark.kind == FloorMark::Kind::Exclude)
            assign(fillLasso(image, mark.points), 0);
        else
            addLasso(fillLasso(image, mark.points));
    }
    // First what stands free, and then what touches a wall with a corner.
    constexpr int narrowestFurniture = 7;
    fillFurniture(inverted(floor_), options.furniture);
    fillFurniture(openBySquare(inverted(floor_), narrowestFurniture), options.furniture);
}

void FloorRooms::assign(const Bitmap& cells, int room, Point corner) {
    for (int y = 0; y < cells.height(); ++y)
        forEachRunInRow(cells, y, true, [&](int from, int to) {
            std::fill_n(&rooms_[toIndex(corner + Point{from, y})], to - from, room);
            floor_.fill(Box{from, y, to - from, 1}.moved(corner), room != 0);
        });
}

int FloorRooms::findMainRoom(const Bitmap& cells, Point corner) const {
    std::vector<int> counts(roomCount_ + 1);
    for (int y = 0; y < cells.height(); ++y)
        forEachRunInRow(cells, y, true, [&](int from, int to) {
            for (int x = from; x < to; ++x)
                if (const Point cell = corner + Point{x, y}; floor_.get(cell))
                    ++counts[at(cell)];
        });
    return static_cast<int>(std::ranges::max_element(counts) - counts.begin());
}

void FloorRooms::addClick(const FloorImage& image, const FloorMark& mark, int tolerance) {
    // In cells. Cracks this wide are floor, and the floor does not spill through necks this wide.
    constexpr int crack = 1;
    constexpr int neck = 3;
    constexpr int seam = 4;
    const Vec2 place = image.toCells(mark.points[0]);
    if (mark.kind == FloorMark::Kind::Exclude || !floor_.box().contains(pixelAt(place)))
        return;
    const int clicked = at(pixelAt(place));
    Bitmap open = closeBySquare(
        markColours(image.cells, findCommonColours(image.cells, pixelAt(place), tolerance),
                    tolerance),
        crack + 1);
    subtractBitmap(open, excluded_);
    if (clicked == 0)
        subtractBitmap(open, floor_);
    open = openBySquare(open, neck + 1);
    const std::optional<Point> seed = findNearestSetPixel(open, place.x, place.y);
    if (!seed || (toVec(*seed) - place).length() > squareCells / 2.0)
        return;
    Bitmap region = floodFill({open}, {*seed});
    int room = clicked;
    if (room == 0 && mark.kind == FloorMark::Kind::Add)
        room = findMainRoom(grown(region, seam));
    if (room != 0) {
        // Where a carpet ends or a shadow begins, the colours are neither's.
        Bitmap between = grown(floor_, seam);
        intersectBitmap(between, grown(region, seam));
        Bitmap both = floor_;
        both.draw(region, {});
        intersectBitmap(between, closeBySquare(both, seam + 1));
        subtractBitmap(between, excluded_);
        if (clicked == 0)
            region.draw(between, {});
    }
    subtractBitmap(region, floor_);
    assign(region, room != 0 ? room : ++roomCount_);
}

void FloorRooms::addLasso(const Bitmap& cells) {
    const int room = findMainRoom(cells);
    assign(cells, room != 0 ? room : ++roomCount_);
}

void FloorRooms::fillFurniture(const Bitmap& obstacles, int squares) {
    const RunRegions regions(obstacles, true, true);
    for (int region = 0; region < std::ssize(regions.regions()); ++region) {
        const auto& [area, box] = regions.regions()[region];
        // A wall that stands free is small too, but long.
        const double length = std::max(box.width, box.height) / double{squareCells};
        if (area > std::int64_t{squares} * squareCells * squareCells ||
            length * length > 2.5 * squares)
            continue;
        const Box around = box.grown(1);
        Bitmap own(around.width, around.height);
        regions.forEachRun(box, [&](const Box& run, int other) {
            if (other == region)
                own.fill(run.moved(-around.topLeft()));
        });
        Bitmap joints = grown(own, 1);
        subtractBitmap(joints, own);
        subtractBitmap(joints, cropped(floor_, around));
        Bitmap excluded = cropped(excluded_, around);
        intersectBitmap(excluded, own);
        // What two walls join is a part of them.
        const int room = findMainRoom(inverted(own), around.topLeft());
        if (excluded.count() == 0 && RunRegions(joints, true, true).regions().size() <= 1 &&
            room != 0)
            assign(own, room, around.topLeft());
    }
}

} // namespace hitscope
