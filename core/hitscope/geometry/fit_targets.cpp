#include <hitscope/geometry/fit_targets.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/run_regions.h>
#include <hitscope/geometry/split_box.h>
#include <hitscope/pixel/bit_algebra.h>

#include <array>
#include <limits>
#include <queue>
#include <span>
#include <utility>

namespace hitscope {
namespace {

/// The four sides, clockwise from the right, and then the corners.
constexpr std::array<Point, 8> neighbours{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// About 1 to √2.
constexpr int straightStep = 5;
constexpr int diagonalStep = 7;

template <typename Visit>
void forEachPixel(const Box& box, const Visit& visit) {
    for (int y = box.y; y < box.bottom(); ++y)
        for (int x = box.x; x < box.right(); ++x)
            visit(Point{x, y});
}

/// The clear pixels on the cheapest paths from `start` to each piece of `minPieceArea` pixels or
/// more, by Dijkstra's algorithm. Only steps onto clear pixels have a cost.
std::vector<Point> findBridgePixels(const Bitmap& bits, Point start, const PixelPieces& pieces,
                                    int minPieceArea, bool byCorners) {
    const auto toPixelIndex = [&](Point pixel) { return pixel.y * bits.width() + pixel.x; };
    std::vector<int> costs(bits.box().area(), std::numeric_limits<int>::max());
    std::vector<Point> predecessors(costs.size());
    std::vector<bool> reached(pieces.sizes().size());
    std::vector<Point> crossed;
    costs[toPixelIndex(start)] = 0;
    predecessors[toPixelIndex(start)] = start;
    // The negated cost, and a pixel's index. Among equal costs the highest index comes first,
    // because a bridge is widened up and to the left.
    std::priority_queue<std::pair<int, int>> open;
    open.emplace(0, toPixelIndex(start));
    while (!open.empty()) {
        const int costSoFar = -open.top().first;
        const int index = open.top().second;
        open.pop();
        if (costSoFar > costs[index])
            continue;
        const Point pixel{index % bits.width(), index / bits.width()};
        if (const int piece = pieces.at(pixel);
            piece >= 0 && !reached[piece] && pieces.sizes()[piece] >= minPieceArea) {
            reached[piece] = true;
            // Each pixel on the path becomes its own predecessor, so that no path is collected
            // twice.
            Point back = pixel;
            while (predecessors[toPixelIndex(back)] != back) {
                if (!bits.get(back))
                    crossed.push_back(back);
                const Point previous = predecessors[toPixelIndex(back)];
                predecessors[toPixelIndex(back)] = back;
                back = previous;
            }
        }
        for (const Point direction : std::span(neighbours).first(byCorners ? 8 : 4)) {
            const Point next = pixel + direction;
            const int stepLength = direction.x * direction.y == 0 ? straightStep : diagonalStep;
            const int cost = bits.get(next) ? costSoFar : costSoFar + stepLength;
            if (!bits.box().contains(next) || cost >= costs[toPixelIndex(next)])
                continue;
            costs[toPixelIndex(next)] = cost;
            predecessors[toPixelIndex(next)] = pixel;
            open.emplace(-cost, toPixelIndex(next));
        }
    }
    return crossed;
}

Point findFirstPixel(const Bitmap& bits) {
    Point first = bits.bounds().topLeft();
    while (!bits.get(first))
        ++first.x;
    return first;
}

Box makeCentredSquare(Point pixel, int side) {
    return {pixel.x - side / 2, pixel.y - side / 2, side, side};
}

} // namespace

Bitmap withPiecesJoined(const Bitmap& bits, int width) {
    const PixelPieces pieces(bits, true);
    Bitmap joined = bits;
    if (pieces.sizes().size() > 1)
        for (const Point pixel :
             findBridgePixels(bits, findFirstPixel(pieces.largest()), pieces, 1, true))
            joined.fill(intersection(makeCentredSquare(pixel, width), bits.box().grown(-1)));
    return joined;
}

Bitmap withHolesOpened(const Bitmap& bits, int leastHole, int width) {
    const Bitmap clear = inverted(bits);
    // An outline cannot get into a hole by a corner.
    const PixelPieces holes(clear, false);
    Bitmap opened = bits;
    if (holes.sizes().size() > 1)
        for (const Point pixel : findBridgePixels(clear, {}, holes, leastHole, false))
            opened.fill(makeCentredSquare(pixel, width), false);
    return opened;
}

Bitmap downsampleBitmap(const Bitmap& bits, int side, int least) {
    Bitmap coarse((bits.width() + side - 1) / side, (bits.height() + side - 1) / side);
    forEachPixel(coarse.box(), [&](Point square) {
        int count = 0;
        forEachPixel({square.x * side, square.y * side, side, side},
                     [&](Point at) { count += bits.get(at) ? 1 : 0; });
        coarse.set(square, count >= least);
    });
    return coarse;
}

Bitmap selectPixelsNearestShape(const Bitmap& bits, const std::vector<HitShape>& shapes,
                                std::size_t own) {
    std::vector<Ring> rings;
    std::ranges::transform(shapes, std::back_inserter(rings),
                           [](const HitShape& shape) { return shape.ring(0.05); });
    Bitmap selected = bits;
    for (std::vector open{bits.bounds()}; !open.empty();) {
        const Box area = open.back();
        open.pop_back();
        const Vec2 middle = toVec(area.topLeft()) + toVec({area.width, area.height}) * 0.5;
        double nearestOtherDistance = HUGE_VAL;
        for (std::size_t other = 0; other < rings.size(); ++other)
            if (other != own)
                nearestOtherDistance =
                    std::min(nearestOtherDistance, signedDistance(rings[other], middle));
        // Within the area, neither distance changes by more than half its diagonal.
        const double lead = nearestOtherDistance - signedDistance(rings[own], middle);
        const double diagonal = std::hypot(area.width - 1, area.height - 1);
        if (lead < -diagonal) {
            selected.fill(area, false);
        } else if (lead < diagonal && cropped(bits, area).count() > 0) {
            const auto [first, second] = splitBox(area);
            open.insert(open.end(), {first, second});
        }
    }
    return selected;
}

} // namespace hitscope
