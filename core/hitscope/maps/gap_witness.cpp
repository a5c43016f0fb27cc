// The lines v = level + slope·u that pass a pinch form a convex polygon of (slope, level), and each
// wall pixel that they pass cuts it with one half-plane. Carrying that polygon along the passage
// tries all lines at once, and it vanishes within a few pixels in a dead end or a bend. Doubles
// only propose lines; whole numbers accept them.
#include <hitscope/maps/gap_witness.h>

#include <QVarLengthArray>

#include <numeric>

namespace hitscope {
namespace {

std::int64_t dotOf(Point a, Point b) {
    return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y;
}

int signOf(std::int64_t value) {
    return value > 0 ? 1 : value < 0 ? -1 : 0;
}

Point normalOf(Point along) {
    return {along.y, -along.x};
}

bool passesBetween(const Pinch& pinch, Point from, Point to) {
    const Point normal = normalOf(to - from);
    return signOf(dotOf(normal, pinch.p - from)) * signOf(dotOf(normal, pinch.q - from)) < 0;
}

/// Calls `visit(pixel, beside)` for each pixel after the first, until it returns false. Where the
/// line reaches the pixel through a corner, `beside` is the one a step along x from the last.
template <typename Visit>
bool walkLine(Point from, Point to, const Visit& visit) {
    const std::int64_t wide = std::abs(to.x - from.x), tall = std::abs(to.y - from.y);
    const Point step{signOf(to.x - from.x), signOf(to.y - from.y)};
    std::int64_t lead = tall - wide;
    for (Point at = from; at != to;) {
        const bool across = lead <= 0, down = lead >= 0;
        const auto beside =
            across && down ? std::optional(Point{at.x + step.x, at.y}) : std::nullopt;
        at = at + Point{across ? step.x : 0, down ? step.y : 0};
        lead += (across ? 2 * tall : 0) - (down ? 2 * wide : 0);
        if (!visit(at, beside))
            return false;
    }
    return true;
}

struct Inverse {
    const SparseBitmap::Reader& bits;

    std::uint64_t word(Point start) const { return ~bits.word(start); }
};

/// A convex set of lines: each corner's x is a slope and its y a level.
/// It is only ever copied, because Qt 6.4's move assignment leaks the array that it replaces.
struct Bundle : QVarLengthArray<Vec2, 8> {
    using QVarLengthArray::QVarLengthArray;
    Bundle() = default;
    Bundle(const Bundle&) = default;
    Bundle& operator=(const Bundle&) = default;
};

/// Keeps the lines that at `u` are at least `v` (side 1) or at most `v` (side -1).
Bundle keepSide(const Bundle& lines, double u, double v, int side) {
    Bundle kept;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const Vec2 here = lines[index], next = lines[index + 1 == lines.size() ? 0 : index + 1];
        const double inHere = side * (here.y + here.x * u - v),
                     inNext = side * (next.y + next.x * u - v);
        if (inHere >= 0)
            kept.push_back(here);
        if ((inHere > 0 && inNext < 0) || (inHere < 0 && inNext > 0))
            kept.push_back(here + (next - here) * (inHere / (inHere - inNext)));
    }
    return kept;
}

std::pair<double, double> spreadAt(const Bundle& lines, double u) {
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (const Vec2 line : lines) {
        low = std::min(low, line.y + line.x * u);
        high = std::max(high, line.y + line.x * u);
    }
    return {low, high};
}

/// The lines of one octant that have `low` on their lower side and `high` on their upper. Points
/// are (u, v), with pixel centres on whole numbers, the origin on `low` and slopes from 0 to 1.
class OctantSearch {
public:
    OctantSearch(const WitnessFinder& map, Point low, Point high, Point uAxis, Point vAxis)
        : map_(map), origin_(low), uAxis_(uAxis),
          vAxis_(vAxis), high_{static_cast<int>(dotOf(high - low, uAxis)),
                               static_cast<int>(dotOf(high - low, vAxis))},
          clearance_(map.corners() == Corners::Closed ? 1e-7 : -1e-7) {}

    std::optional<SightLine> run() {
        constexpr double far = 4 * limits::gapWidth;
        const Bundle all = under(over({{0, -far}, {1, -far}, {1, far}, {0, far}}, {}), high_);
        // First the lines that get out behind; of those, each pixel ahead; then the pixels behind
        // that it sees.
        sweep(all, -1, farRoom, [&](Point, const Bundle& behind) {
            sweep(behind, 1, nearRoom, [&](Point from, const Bundle& ahead) {
                const Bundle fan =
                    keepSide(keepSide(ahead, from.x, from.y - tie, 1), from.x, from.y + tie, -1);
                sweep(fan, -1, farRoom, [&](Point to, const Bundle&) {
                    if (passesBetween({{}, high_}, from, to) &&
                        map_.isClear(toWorld(from), toWorld(to)))
                        found_ = SightLine{toWorld(from), toWorld(to)};
                    return true;
                });
                return true;
            });
            return false;
        });
        return found_;
    }

private:
    /// How many columns of roomy space are searched for a line's ends.
    static constexpr int nearRoom = 48, farRoom = 256;
    static constexpr double tie = 1e-9;

    struct Branch {
        Bundle lines;
        int u = 0;
        int roomLeft = 0;
    };

    Point turned(Point at) const {
        return {at.x * uAxis_.x + at.y * vAxis_.x, at.x * uAxis_.y + at.y * vAxis_.y};
    }
    Point toWorld(Point at) const { return origin_ + turned(at); }
    Bundle over(const Bundle& lines, Point wall) const {
        return keepSide(lines, wall.x - 0.5, wall.y + 0.5 + clearance_, 1);
    }
    Bundle under(const Bundle& lines, Point wall) const {
        return keepSide(lines, wall.x + 0.5, wall.y - 0.5 - clearance_, -1);
    }

    /// Follows the lines from the pinch, and calls `visit(pixel, lines)` for each roomy pixel on
    /// that side whose centre they reach. It returns whether to follow those lines further.
    template <typename Visit>
    void sweep(const Bundle& start, int direction, int room, const Visit& visit) {
        const Point outward = turned(direction > 0 ? normalOf(high_) : -normalOf(high_));
        std::vector<Branch> branches;
        if (!start.empty())
            branches.push_back({start, high_.x / 2, room});
        while (!branches.empty() && !found_) {
            Branch branch = std::move(branches.back());
            branches.pop_back();
            const auto [low, high] = spreadAt(branch.lines, branch.u);
            bool going = true;
            for (Point at{branch.u, static_cast<int>(std::ceil(low - tie))};
                 at.y <= high + tie && going && !found_; ++at.y)
                if (map_.isRoomyBeyond(toWorld(at), origin_, outward) &&
                    !map_.isBlocked(toWorld(at)))
                    going = visit(at, branch.lines);
            if (map_.isRoomy(toWorld({branch.u, static_cast<int>(std::lround((low + high) / 2))})))
                --branch.roomLeft;
            if (going && branch.roomLeft > 0)
                crossColumn(branch, direction, branches);
        }
    }

    /// Adds a branch for each free run of the column that some line gets through.
    void crossColumn(const Branch& branch, int direction, std::vector<Branch>& branches) const {
        const int u = branch.u;
        const int first =
            static_cast<int>(std::floor(spreadAt(branch.lines, u - 0.5).first + 0.5 - 1e-6));
        const int last =
            static_cast<int>(std::floor(spreadAt(branch.lines, u + 0.5).second + 0.5 + 1e-6));
        for (int from = first; from <= last; ++from) {
            int wall = from;
            while (wall <= last && !map_.isBlocked(toWorld({u, wall})))
                ++wall;
            if (wall == from)
                continue;
            Bundle through = from > first ? over(branch.lines, {u, from - 1}) : branch.lines;
            if (wall <= last)
                through = under(through, {u, wall});
            if (!through.empty())
                branches.push_back({through, u + direction, branch.roomLeft});
            from = wall;
        }
    }

    const WitnessFinder& map_;
    Point origin_;
    Point uAxis_;
    Point vAxis_;
    Point high_;
    double clearance_;
    std::optional<SightLine> found_;
};

} // namespace

std::vector<Point> pixelsAlong(Point from, Point to, Corners corners) {
    std::vector<Point> pixels{from};
    walkLine(from, to, [&](Point at, std::optional<Point> beside) {
        if (beside && corners == Corners::Closed)
            pixels.push_back(*beside);
        pixels.push_back(at);
        return true;
    });
    return pixels;
}

bool WitnessFinder::isClear(Point from, Point to) const {
    const Point toOtherSide{-signOf(to.x - from.x), signOf(to.y - from.y)};
    return !isBlocked(from) && walkLine(from, to, [&](Point at, std::optional<Point> beside) {
        const bool grazes = beside && map_.corners == Corners::Closed &&
                            (isBlocked(*beside) || isBlocked(*beside + toOtherSide));
        return !grazes && !isBlocked(at);
    });
}

bool WitnessFinder::isRoomyBeyond(Point pixel, Point base, Point outward) const {
    const int widest = map_.widestCramped;
    const std::int64_t depth = dotOf(outward, pixel - base);
    if (depth <= 0 || !isRoomy(pixel))
        return false;
    if (2 * depth > widest * (std::abs(outward.x) + std::abs(outward.y)))
        return true;
    // In each row, the square that lies farthest outward. The rows come in that order too.
    const int inward = outward.x > 0 ? -1 : 1;
    for (int row = 0; row <= widest; ++row) {
        Point corner =
            pixel - Point{outward.x > 0 ? 0 : widest, outward.y > 0 ? row : widest - row};
        const auto isBeyond = [&] {
            return dotOf(outward, corner + corner - base - base + Point{widest, widest}) > 0;
        };
        if (!isBeyond())
            return false;
        const int skipped = freeRun(Inverse{startsNoRoom_}, corner, inward, widest + 1);
        corner.x += inward * skipped;
        if (skipped <= widest && isBeyond())
            return true;
    }
    return false;
}

std::optional<SightLine> WitnessFinder::squareOnWitness(const Pinch& pinch) const {
    const Point across = pinch.q - pinch.p;
    const Point normal = normalOf(across);
    const Point step{signOf(normal.x), signOf(normal.y)};
    const Point middle =
        pinch.p + (pinch.width() == 0 ? Point{across.x, 0} : Point{across.x / 2, across.y / 2});
    const auto end = [&](Point by, Point outward) {
        Point at = middle;
        while (!isBlocked(at) && !isRoomyBeyond(at, pinch.p, outward))
            at = at + by;
        return at;
    };
    const SightLine line{end(-step, -normal), end(step, normal)};
    return passesBetween(pinch, line.from, line.to) && isClear(line.from, line.to)
               ? std::optional(line)
               : std::nullopt;
}

std::optional<SightLine> WitnessFinder::witnessOf(const Pinch& pinch) const {
    if (const auto line = squareOnWitness(pinch))
        return line;
    constexpr std::array<std::array<Point, 2>, 4> octants{
        {{{{1, 0}, {0, 1}}}, {{{1, 0}, {0, -1}}}, {{{0, 1}, {1, 0}}}, {{{0, 1}, {-1, 0}}}}};
    for (const auto& [uAxis, vAxis] : octants)
        for (const Pinch& ends : {pinch, Pinch{pinch.q, pinch.p}})
            if (const auto line = OctantSearch(*this, ends.p, ends.q, uAxis, vAxis).run())
                return line;
    return std::nullopt;
}

SightLine WitnessFinder::lengthened(const SightLine& witness) const {
    constexpr int mostExtra = 10;
    const Point along = witness.to - witness.from;
    const int parts = std::gcd(along.x, along.y);
    const Point unit{along.x / parts, along.y / parts};
    const auto carried = [&](Point end, Point by) {
        const auto staysRoomy = [&](Point at, std::optional<Point>) { return isRoomy(at); };
        for (int count = mostExtra / (witness.span() / parts);
             count > 0 && isClear(end, end + by) && walkLine(end, end + by, staysRoomy); --count)
            end = end + by;
        return end;
    };
    const Point from = carried(witness.from, -unit), to = carried(witness.to, unit);
    return readsBefore(from, to) ? SightLine{from, to} : SightLine{to, from};
}

} // namespace hitscope
