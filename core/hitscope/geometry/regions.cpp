#include <hitscope/geometry/regions.h>

#include <hitscope/pixel/bit_algebra.h>

#include <array>
#include <deque>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

namespace hitscope {
namespace {

/// The four sides, clockwise from the right, and then the corners.
constexpr std::array<Point, 8> neighbours{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

template <typename Visit>
void forEachPixel(const Box& box, const Visit& visit) {
    for (int y = box.y; y < box.bottom(); ++y)
        for (int x = box.x; x < box.right(); ++x)
            visit(Point{x, y});
}

/// The clear pixels on the ways from `start` to each wanted piece that cross the fewest of them.
std::vector<Point> crossings(const Bitmap& bits, Point start, const PixelPieces& pieces, int leastPiece,
                             bool byCorners) {
    const auto indexOf = [&](Point pixel) { return pixel.y * bits.width() + pixel.x; };
    std::vector<int> costs(bits.box().area(), std::numeric_limits<int>::max());
    std::vector<Point> before(costs.size());
    std::vector<bool> reached(pieces.sizes().size());
    std::vector<Point> crossed;
    costs[indexOf(start)] = 0;
    before[indexOf(start)] = start;
    for (std::deque open{start}; !open.empty();) {
        const Point pixel = open.front();
        open.pop_front();
        if (const int piece = pieces.at(pixel); piece >= 0 && !reached[piece] && pieces.sizes()[piece] >= leastPiece) {
            reached[piece] = true;
            // What has been walked back leads to itself, so that no way is walked twice.
            for (Point back = pixel; before[indexOf(back)] != back; back = std::exchange(before[indexOf(back)], back))
                if (!bits.get(back))
                    crossed.push_back(back);
        }
        for (const Point way : std::span(neighbours).first(byCorners ? 8 : 4)) {
            const Point next = pixel + way;
            const int cost = costs[indexOf(pixel)] + (bits.get(next) ? 0 : 1);
            if (!bits.box().contains(next) || cost >= costs[indexOf(next)])
                continue;
            costs[indexOf(next)] = cost;
            before[indexOf(next)] = pixel;
            bits.get(next) ? open.push_front(next) : open.push_back(next);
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
            if (own != bits.get(right) && own != bits.get(at + Point{0, 1}) && own == bits.get(at + Point{1, 1})) {
                bits.set(own == mayGrow ? right : at, mayGrow);
                mended = true;
            }
        });
}

} // namespace

PixelPieces::PixelPieces(const Bitmap& bits, bool byCorners) : box_(bits.box()), labels_(box_.area(), -1) {
    std::vector<int> found;
    std::vector<Point> open;
    const auto enter = [&](Point pixel) {
        if (!bits.get(pixel) || at(pixel) >= 0)
            return;
        labels_[pixel.y * box_.width + pixel.x] = static_cast<int>(found.size()) - 1;
        ++found.back();
        open.push_back(pixel);
    };
    forEachPixel(box_, [&](Point start) {
        if (!bits.get(start) || at(start) >= 0)
            return;
        found.push_back(0);
        for (enter(start); !open.empty();) {
            const Point pixel = open.back();
            open.pop_back();
            for (const Point way : std::span(neighbours).first(byCorners ? 8 : 4))
                enter(pixel + way);
        }
    });
    std::vector<int> order(found.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int piece) { return found[piece]; });
    std::vector<int> ranks(found.size());
    for (const int piece : order) {
        ranks[piece] = static_cast<int>(sizes_.size());
        sizes_.push_back(found[piece]);
    }
    for (int& label : labels_)
        label = label < 0 ? label : ranks[label];
}

Bitmap PixelPieces::bits(const std::function<bool(int)>& wanted) const {
    Bitmap chosen(box_.width, box_.height);
    forEachPixel(box_, [&](Point pixel) {
        if (at(pixel) >= 0 && wanted(at(pixel)))
            chosen.set(pixel);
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
    bits = PixelPieces(bits, false).largest();
    Ring ring;
    if (bits.count() == 0)
        return ring;
    // The pixel ahead and to the right of a corner, for each heading.
    constexpr std::array<Point, 4> aheadRight{{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}};
    const Point start = firstPixelOf(bits);
    int heading = 0;
    for (Point at = start; ring.empty() || at != start;) {
        if (ring.empty())
            ring.push_back(toVec(start));
        at = at + neighbours[heading];
        const int turn = !bits.get(at + aheadRight[heading]) ? 1 : bits.get(at + aheadRight[(heading + 3) % 4]) ? 3 : 0;
        heading = (heading + turn) % 4;
        if (turn != 0 && at != start)
            ring.push_back(toVec(at));
    }
    return ring;
}

Ring boundaryPoints(const Bitmap& bits) {
    Ring points;
    forEachPixel(bits.bounds().grown(1), [&](Point corner) {
        const std::uint64_t four = (bits.word(corner - Point{1, 1}) & 3) | (bits.word(corner - Point{1, 0}) & 3) << 2;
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
            const auto reach = static_cast<int>(std::ceil(std::sqrt(margin * margin - down * down)));
            for (const int y : {pixelAt(point).y + down, pixelAt(point).y - down - 1})
                kept.fill({pixelAt(point).x - reach, y, 2 * reach, 1}, false);
        }
    return kept;
}

Bitmap coarsened(const Bitmap& bits, int side, int least) {
    Bitmap coarse((bits.width() + side - 1) / side, (bits.height() + side - 1) / side);
    forEachPixel(coarse.box(), [&](Point square) {
        int count = 0;
        forEachPixel({square.x * side, square.y * side, side, side}, [&](Point at) { count += bits.get(at) ? 1 : 0; });
        coarse.set(square, count >= least);
    });
    return coarse;
}

} // namespace hitscope
