// Beam tracing in dual space. The lines v = intercept + slope·u that pass a pinch form a convex
// polygon of (slope, intercept) points, and each wall pixel beside them clips it by a half-plane.
// Clipping column by column tests all lines at once; in a dead end or a bend the polygon soon
// becomes empty. Candidate lines are found in floating point, then verified in integers.
#include <hitscope/maps/gap_witness.h>

#include <QVarLengthArray>

#include <numeric>

namespace hitscope {
namespace {

std::int64_t dotProduct(Point a, Point b) {
    return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y;
}

int integerSign(std::int64_t value) {
    if (value == 0)
        return 0;
    return value > 0 ? 1 : -1;
}

Point perpendicularTo(Point along) {
    return {along.y, -along.x};
}

bool passesBetween(const Pinch& pinch, Point from, Point to) {
    const Point normal = perpendicularTo(to - from);
    const int sideP = integerSign(dotProduct(normal, pinch.p - from));
    const int sideQ = integerSign(dotProduct(normal, pinch.q - from));
    return sideP * sideQ < 0;
}

/// Grid traversal (DDA). Calls `visit(pixel, beside)` for each pixel after the first, until it
/// returns false. Where the line reaches the pixel through a corner, `beside` is the one a step
/// along x from the last.
template <typename Visit>
bool walkLine(Point from, Point to, const Visit& visit) {
    const std::int64_t spanX = std::abs(to.x - from.x), spanY = std::abs(to.y - from.y);
    const Point step{integerSign(to.x - from.x), integerSign(to.y - from.y)};
    std::int64_t error = spanY - spanX;
    for (Point at = from; at != to;) {
        const bool across = error <= 0, down = error >= 0;
        const auto beside =
            across && down ? std::optional(Point{at.x + step.x, at.y}) : std::nullopt;
        if (across) {
            at.x += step.x;
            error += 2 * spanY;
        }
        if (down) {
            at.y += step.y;
            error -= 2 * spanX;
        }
        if (!visit(at, beside))
            return false;
    }
    return true;
}

struct InvertedBits {
    const SparseBitmap::Reader& bits;

    std::uint64_t word(Point start) const { return ~bits.word(start); }
};

/// A convex set of lines: each corner's x is a slope and its y an intercept.
/// It is only ever copied, because Qt 6.4's move assignment leaks the array that it replaces.
struct LineSet : QVarLengthArray<Vec2, 8> {
    using QVarLengthArray::QVarLengthArray;
    LineSet() = default;
    LineSet(const LineSet&) = default;
    LineSet& operator=(const LineSet&) = default;
};

/// Sutherland–Hodgman clipping. Keeps the lines that at `u` are at least `v` (side 1) or at most
/// `v` (side -1).
LineSet clipLines(const LineSet& lines, double u, double v, int side) {
    LineSet kept;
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

/// The lowest and the highest v that the lines have at `u`.
std::pair<double, double> computeRangeAt(const LineSet& lines, double u) {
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
          vAxis_(vAxis), high_{static_cast<int>(dotProduct(high - low, uAxis)),
                               static_cast<int>(dotProduct(high - low, vAxis))},
          clearance_(map.corners() == Corners::Closed ? 1e-7 : -1e-7) {}

    std::optional<SightLine> run() {
        constexpr double far = 4 * limits::gapWidth;
        const LineSet everyLine{{0, -far}, {1, -far}, {1, far}, {0, far}};
        const LineSet all = keepBelow(keepAbove(everyLine, {}), high_);
        // Three nested sweeps: backward, for the lines that reach roomy space; forward along those,
        // for a start pixel; and backward along the lines through that pixel, for an end pixel.
        sweep(all, -1, columnsBehind, [&](Point, const LineSet& behind) {
            sweep(behind, 1, columnsAhead, [&](Point from, const LineSet& ahead) {
                const LineSet above = clipLines(ahead, from.x, from.y - epsilon, 1);
                const LineSet fan = clipLines(above, from.x, from.y + epsilon, -1);
                sweep(fan, -1, columnsBehind, [&](Point to, const LineSet&) {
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
    static constexpr int columnsAhead = 48, columnsBehind = 256;
    static constexpr double epsilon = 1e-9;

    struct Branch {
        LineSet lines;
        int u = 0;
        int roomyColumnsLeft = 0;
    };

    Point toWorldDirection(Point at) const {
        return {at.x * uAxis_.x + at.y * vAxis_.x, at.x * uAxis_.y + at.y * vAxis_.y};
    }
    Point toWorld(Point at) const { return origin_ + toWorldDirection(at); }
    LineSet keepAbove(const LineSet& lines, Point wall) const {
        return clipLines(lines, wall.x - 0.5, wall.y + 0.5 + clearance_, 1);
    }
    LineSet keepBelow(const LineSet& lines, Point wall) const {
        return clipLines(lines, wall.x + 0.5, wall.y - 0.5 - clearance_, -1);
    }

    /// Follows the lines from the pinch, and calls `visit(pixel, lines)` for each roomy pixel on
    /// that side whose centre they reach. It returns whether to follow those lines further.
    template <typename Visit>
    void sweep(const LineSet& start, int direction, int maxRoomyColumns, const Visit& visit) {
        const Point outward =
            toWorldDirection(direction > 0 ? perpendicularTo(high_) : -perpendicularTo(high_));
        std::vector<Branch> branches;
        if (!start.empty())
            branches.push_back({start, high_.x / 2, maxRoomyColumns});
        while (!branches.empty() && !found_) {
            Branch branch = std::move(branches.back());
            branches.pop_back();
            const auto [low, high] = computeRangeAt(branch.lines, branch.u);
            bool shouldContinue = true;
            for (Point at{branch.u, static_cast<int>(std::ceil(low - epsilon))};
                 at.y <= high + epsilon && shouldContinue && !found_; ++at.y)
                if (map_.isRoomyBeyond(toWorld(at), origin_, outward) &&
                    !map_.isBlocked(toWorld(at)))
                    shouldContinue = visit(at, branch.lines);
            if (map_.isRoomy(toWorld({branch.u, static_cast<int>(std::lround((low + high) / 2))})))
                --branch.roomyColumnsLeft;
            if (shouldContinue && branch.roomyColumnsLeft > 0)
                crossColumn(branch, direction, branches);
        }
    }

    /// Adds a branch for each free run of the column that some line gets through.
    void crossColumn(const Branch& branch, int direction, std::vector<Branch>& branches) const {
        const int u = branch.u;
        const int first =
            static_cast<int>(std::floor(computeRangeAt(branch.lines, u - 0.5).first + 0.5 - 1e-6));
        const int last =
            static_cast<int>(std::floor(computeRangeAt(branch.lines, u + 0.5).second + 0.5 + 1e-6));
        for (int from = first; from <= last; ++from) {
            int wall = from;
            while (wall <= last && !map_.isBlocked(toWorld({u, wall})))
                ++wall;
            if (wall == from)
                continue;
            LineSet through = from > first ? keepAbove(branch.lines, {u, from - 1}) : branch.lines;
            if (wall <= last)
                through = keepBelow(through, {u, wall});
            if (!through.empty())
                branches.push_back({through, u + direction, branch.roomyColumnsLeft});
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

std::vector<Point> listPixelsAlong(Point from, Point to, Corners corners) {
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
    const Point toOtherSide{-integerSign(to.x - from.x), integerSign(to.y - from.y)};
    return !isBlocked(from) && walkLine(from, to, [&](Point at, std::optional<Point> beside) {
        const bool grazes = beside && map_.corners == Corners::Closed &&
                            (isBlocked(*beside) || isBlocked(*beside + toOtherSide));
        return !grazes && !isBlocked(at);
    });
}

bool WitnessFinder::isRoomyBeyond(Point pixel, Point base, Point outward) const {
    const int widest = map_.widestCramped;
    const std::int64_t depth = dotProduct(outward, pixel - base);
    if (depth <= 0 || !isRoomy(pixel))
        return false;
    if (2 * depth > widest * (std::abs(outward.x) + std::abs(outward.y)))
        return true;
    // Test the outermost free square of each row that covers the pixel, outermost row first.
    const int inward = outward.x > 0 ? -1 : 1;
    for (int row = 0; row <= widest; ++row) {
        Point corner =
            pixel - Point{outward.x > 0 ? 0 : widest, outward.y > 0 ? row : widest - row};
        const auto isBeyond = [&] {
            return dotProduct(outward, corner + corner - base - base + Point{widest, widest}) > 0;
        };
        if (!isBeyond())
            return false;
        const int skipped =
            countFreePixels(InvertedBits{blockedSquareStarts_}, corner, inward, widest + 1);
        corner.x += inward * skipped;
        if (skipped <= widest && isBeyond())
            return true;
    }
    return false;
}

std::optional<SightLine> WitnessFinder::findPerpendicularWitness(const Pinch& pinch) const {
    const Point across = pinch.q - pinch.p;
    const Point normal = perpendicularTo(across);
    const Point step{integerSign(normal.x), integerSign(normal.y)};
    const Point middle =
        pinch.p + (pinch.width() == 0 ? Point{across.x, 0} : Point{across.x / 2, across.y / 2});
    const auto findEnd = [&](Point by, Point outward) {
        Point at = middle;
        while (!isBlocked(at) && !isRoomyBeyond(at, pinch.p, outward))
            at = at + by;
        return at;
    };
    const SightLine line{findEnd(-step, -normal), findEnd(step, normal)};
    if (passesBetween(pinch, line.from, line.to) && isClear(line.from, line.to))
        return line;
    return std::nullopt;
}

std::optional<SightLine> WitnessFinder::findWitness(const Pinch& pinch) const {
    if (const auto line = findPerpendicularWitness(pinch))
        return line;
    constexpr std::array<std::array<Point, 2>, 4> octants{
        {{{{1, 0}, {0, 1}}}, {{{1, 0}, {0, -1}}}, {{{0, 1}, {1, 0}}}, {{{0, 1}, {-1, 0}}}}};
    for (const auto& [uAxis, vAxis] : octants)
        for (const Pinch& ends : {pinch, Pinch{pinch.q, pinch.p}})
            if (const auto line = OctantSearch(*this, ends.p, ends.q, uAxis, vAxis).run())
                return line;
    return std::nullopt;
}

SightLine WitnessFinder::extendWitness(const SightLine& witness) const {
    constexpr int maxExtension = 10;
    const Point along = witness.to - witness.from;
    const int parts = std::gcd(along.x, along.y);
    const Point unit{along.x / parts, along.y / parts};
    const auto extendEnd = [&](Point end, Point by) {
        const auto staysRoomy = [&](Point at, std::optional<Point>) { return isRoomy(at); };
        for (int count = maxExtension / (witness.span() / parts);
             count > 0 && isClear(end, end + by) && walkLine(end, end + by, staysRoomy); --count)
            end = end + by;
        return end;
    };
    const Point from = extendEnd(witness.from, -unit), to = extendEnd(witness.to, unit);
    return readsBefore(from, to) ? SightLine{from, to} : SightLine{to, from};
}

} // namespace hitscope
