#include <hitscope/geometry/regions.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/tracing.h>
#include <hitscope/pixel/bit_algebra.h>

#include <array>
#include <limits>
#include <numeric>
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

/// The clear pixels on the ways from `start` to each wanted piece that run the shortest length over
/// them.
std::vector<Point> crossings(const Bitmap& bits, Point start, const PixelPieces& pieces,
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
            const int cost = soFar + (bits.get(next)       ? 0
                                      : way.x * way.y == 0 ? straightStep
                                                           : diagonalStep);
            if (!bits.box().contains(next) || cost >= costs[indexOf(next)])
                continue;
            costs[indexOf(next)] = cost;
            before[indexOf(next)] = pixel;
            open.emplace(-cost, indexOf(next));
        }
    }
    return crossed;
}

Point firstPixelOf(const Bitmap& bits) {
    Point first = bits.bounds().topLeft();
    while (!bits.get(first))
        ++first.x;
    return first;
}

Box squareAbout(Point pixel, int side) {
    return {pixel.x - side / 2, pixel.y - side / 2, side, side};
}

void mendPinches(Bitmap& bits, bool mayGrow) {
    for (bool mended = true; std::exchange(mended, false);)
        forEachPixel(bits.bounds(), [&](Point at) {
            const Point right = at + Point{1, 0};
            const bool own = bits.get(at);
            if (own != bits.get(right) && own != bits.get(at + Point{0, 1}) &&
                own == bits.get(at + Point{1, 1})) {
                bits.set(own == mayGrow ? right : at, mayGrow);
                mended = true;
            }
        });
}

} // namespace

PixelPieces::PixelPieces(const Bitmap& bits, bool byCorners)
    : box_(bits.box()), regions_(bits, true, byCorners), ranks_(regions_.regions().size()) {
    const auto sizeOf = [this](int region) {
        return static_cast<int>(regions_.regions()[region].area);
    };
    std::vector<int> order(ranks_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), sizeOf);
    for (const int region : order) {
        ranks_[region] = static_cast<int>(sizes_.size());
        sizes_.push_back(sizeOf(region));
    }
}

int PixelPieces::at(Point pixel) const {
    const int region = regions_.at(pixel);
    return region < 0 ? region : ranks_[region];
}

Bitmap PixelPieces::bits(const std::function<bool(int)>& wanted) const {
    Bitmap chosen(box_.width, box_.height);
    regions_.forEachRun(box_, [&](const Box& run, int region) {
        if (wanted(ranks_[region]))
            chosen.fill(run);
    });
    return chosen;
}

Bitmap PixelPieces::largest() const {
    return bits([](int piece) { return piece == 0; });
}

Bitmap withPiecesJoined(const Bitmap& bits, int width) {
    const PixelPieces pieces(bits, true);
    Bitmap joined = bits;
    if (pieces.sizes().size() > 1)
        for (const Point pixel : crossings(bits, firstPixelOf(pieces.largest()), pieces, 1, true))
            joined.fill(intersection(squareAbout(pixel, width), bits.box().grown(-1)));
    return joined;
}

Bitmap withHolesOpened(const Bitmap& bits, int leastHole, int width) {
    const Bitmap clear = inverted(bits);
    // An outline cannot get into a hole by a corner.
    const PixelPieces holes(clear, false);
    Bitmap opened = bits;
    if (holes.sizes().size() > 1)
        for (const Point pixel : crossings(clear, {}, holes, leastHole, false))
            opened.fill(squareAbout(pixel, width), false);
    return opened;
}

Ring outlineOf(Bitmap bits, bool mayGrow) {
    mendPinches(bits, mayGrow);
    std::vector<Ring> rings = outlinesOf(PixelPieces(bits, false).largest());
    if (rings.empty())
        return {};
    // It ends on its top-left corner, with which a fit begins.
    std::ranges::rotate(rings.front(), rings.front().end() - 1);
    return rings.front();
}

Ring boundaryPoints(const Bitmap& bits) {
    Ring points;
    forEachPixel(bits.bounds().grown(1), [&](Point corner) {
        const std::uint64_t four =
            (bits.word(corner - Point{1, 1}) & 3) | (bits.word(corner - Point{1, 0}) & 3) << 2;
        if (four != 0 && four != 15)
            points.push_back(toVec(corner));
    });
    return points;
}

Bitmap eroded(const Bitmap& bits, double margin) {
    Bitmap kept = bits;
    // A pixel's square is as near to the clear ones as its corners are to the boundary.
    for (const Vec2 point : margin > 0 ? boundaryPoints(bits) : Ring())
        for (int down = 0; down < margin; ++down) {
            const auto reach =
                static_cast<int>(std::ceil(std::sqrt(margin * margin - down * down)));
            for (const int y : {pixelAt(point).y + down, pixelAt(point).y - down - 1})
                kept.fill({pixelAt(point).x - reach, y, 2 * reach, 1}, false);
        }
    return kept;
}

Bitmap coarsened(const Bitmap& bits, int side, int least) {
    Bitmap coarse((bits.width() + side - 1) / side, (bits.height() + side - 1) / side);
    forEachPixel(coarse.box(), [&](Point square) {
        int count = 0;
        forEachPixel({square.x * side, square.y * side, side, side},
                     [&](Point at) { count += bits.get(at) ? 1 : 0; });
        coarse.set(square, count >= least);
    });
    return coarse;
}

Bitmap shareOf(const Bitmap& bits, const std::vector<HitShape>& shapes, std::size_t own) {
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
            const auto [first, second] = halvesOf(area);
            open.insert(open.end(), {first, second});
        }
    }
    return share;
}

std::pair<Box, Box> halvesOf(const Box& area, int unit) {
    const int cut = ((std::max(area.width, area.height) + unit - 1) / unit / 2) * unit;
    if (area.width >= area.height)
        return {{area.x, area.y, cut, area.height},
                {area.x + cut, area.y, area.width - cut, area.height}};
    return {{area.x, area.y, area.width, cut},
            {area.x, area.y + cut, area.width, area.height - cut}};
}

} // namespace hitscope
