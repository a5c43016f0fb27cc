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

/// The clear pixels on the cheapest paths from `start` to each piece of `leastPiece` pixels or
/// more, by Dijkstra's algorithm. Only steps onto clear pixels have a cost.
std::vector<Point> findBridgePixels(const Bitmap& bits, Point start, const PixelPieces& pieces,
                                    int leastPiece, bool byCorners) {
    const auto indexOf = [&](Point pixel) { return pixel.y * bits.width() + pixel.x; };
    std::vector<int> costs(bits.box().area(), std::numeric_limits<int>::max());
    std::vector<Point> before(costs.size());
    std::vector<bool> reached(pieces.sizes().size());
    std::vector<Point> crossed;
    costs[indexOf(start)] = 0;
    before[indexOf(start)] = start;
    // Minus a cost, and a pixel's index. Of equal ways the last wins, as a neck is widened up and
    // to the left.
    std::priority_queue<std::pair<int, int>> open;
    for (open.emplace(0, indexOf(start)); !open.empty();) {
        const int soFar = -open.top().first;
        const int index = open.top().second;
        open.pop();
        if (soFar > costs[index])
            continue;
        const Point pixel{index % bits.width(), index / bits.width()};
        if (const int piece = pieces.at(pixel);
            piece >= 0 && !reached[piece] && pieces.sizes()[piece] >= leastPiece) {
            reached[piece] = true;
            // What has been walked back leads to itself, so that no way is walked twice.
            for (Point back = pixel; before[indexOf(back)] != back;
                 back = std::exchange(before[indexOf(back)], back))
                if (!bits.get(back))
                    crossed.push_back(back);
        }
        for (const Point way : std::span(neighbours).first(byCorners ? 8 : 4)) {
            const Point next = pixel + way;
            const int stepLength = way.x * way.y == 0 ? straightStep : diagonalStep;
            const int cost = bits.get(next) ? soFar : soFar + stepLength;
            if (!bits.box().contains(next) || cost >= costs[indexOf(next)])
                continue;
            costs[indexOf(next)] = cost;
            before[indexOf(next)] = pixel;
            open.emplace(-cost, indexOf(next));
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

Box squareAbout(Point pixel, int side) {
    return {pixel.x - side / 2, pixel.y - side / 2, side, side};
}

} // namespace

Bitmap withPiecesJoined(const Bitmap& bits, int width) {
    const PixelPieces pieces(bits, true);
    Bitmap joined = bits;
    if (pieces.sizes().size() > 1)
        for (const Point pixel :
             findBridgePixels(bits, findFirstPixel(pieces.largest()), pieces, 1, true))
            joined.fill(intersection(squareAbout(pixel, width), bits.box().grown(-1)));
    return joined;
}

Bitmap withHolesOpened(const Bitmap& bits, int leastHole, int width) {
    const Bitmap clear = inverted(bits);
    // An outline cannot get into a hole by a corner.
    const PixelPieces holes(clear, false);
    Bitmap opened = bits;
    if (holes.sizes().size() > 1)
        for (const Point pixel : findBridgePixels(clear, {}, holes, leastHole, false))
            opened.fill(squareAbout(pixel, width), false);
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
    Bitmap share = bits;
    for (std::vector open{bits.bounds()}; !open.empty();) {
        const Box area = open.back();
        open.pop_back();
        const Vec2 middle = toVec(area.topLeft()) + toVec({area.width, area.height}) * 0.5;
        double nearestRival = HUGE_VAL;
        for (std::size_t other = 0; other < rings.size(); ++other)
            if (other != own)
                nearestRival = std::min(nearestRival, signedDistance(rings[other], middle));
        // Within the area, neither distance changes by more than half its diagonal.
        const double lead = nearestRival - signedDistance(rings[own], middle);
        const double diagonal = std::hypot(area.width - 1, area.height - 1);
        if (lead < -diagonal) {
            share.fill(area, false);
        } else if (lead < diagonal && cropped(bits, area).count() > 0) {
            const auto [first, second] = splitBox(area);
            open.insert(open.end(), {first, second});
        }
    }
    return share;
}

} // namespace hitscope
