// A watershed. The floor grows into every thin wall from both sides, and a wall stays where the two
// fronts meet. That keeps each closed room closed.
#include <hitscope/maps/floor/floor_edges.h>

#include <hitscope/geometry/move_grid.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/pixel/bit_algebra.h>

#include <bit>
#include <queue>

namespace hitscope {
namespace {

/// In cells: a wall up to this thick is a line, and one at the floor's edge lies this far into a
/// thicker one, where the middle of a usual wall is.
constexpr int thinWall = FloorImage::cellsPerSquare * 5 / 8;
constexpr int inset = 2;
constexpr int shortestStub = FloorImage::cellsPerSquare;

constexpr Direction toOpposite(Direction direction) {
    return static_cast<Direction>(static_cast<int>(direction) ^ 1);
}

constexpr std::uint8_t toBit(Direction direction) {
    return static_cast<std::uint8_t>(1U << static_cast<unsigned>(direction));
}

class EdgeTracer {
public:
    explicit EdgeTracer(const FloorRooms& rooms)
        : rooms_(rooms), box_(rooms.floor().box()), cells_(box_.area()), corners_(box_.area()) {
        const Bitmap cores = erodeBySquare(inverted(rooms.floor()), thinWall + 1);
        thick_ =
            cropped(dilateBySquare(cores, thinWall + 1 - 2 * inset), box_.moved({-inset, -inset}));
        for (const Box& edge : {Box{0, 0, box_.width, inset + 1}, Box{0, 0, inset + 1, box_.height},
                                Box{0, box_.height - inset - 1, box_.width, inset + 1},
                                Box{box_.width - inset - 1, 0, inset + 1, box_.height}})
            thick_.fill(edge);
    }

    std::vector<std::vector<Point>> trace(const Progress& progress) {
        growFloor();
        progress.check();
        markEdges();
        pruneLeaves();
        for (bool hasStubs = true; hasStubs;) {
            progress.check();
            hasStubs = false;
            for (const std::vector<Point>& path : collectPaths())
                if (isStub(path)) {
                    erasePath(path);
                    hasStubs = true;
                }
        }
        return collectPaths();
    }

private:
    struct Cell {
        /// The floor cell that the front came from, and the cell before this one.
        Point source{-1, -1};
        Point parent{-1, -1};
    };
    /// The top-left corner of a cell. Each bit is an edge that leaves it.
    struct Corner {
        std::uint8_t walls = 0;
        /// Those that stay even where they lead nowhere, as a wall's free end does.
        std::uint8_t lasting = 0;
    };

    template <typename T>
    T& at(std::vector<T>& values, Point place) const {
        return values[static_cast<std::size_t>(place.y) * box_.width + place.x];
    }
    int countWalls(Point corner) { return std::popcount(at(corners_, corner).walls); }

    void growFloor() {
        struct Front {
            int squaredDistance;
            Point cell;
            Point parent;

            bool operator<(const Front& other) const {
                return squaredDistance > other.squaredDistance;
            }
        };
        std::priority_queue<Front> fronts;
        const auto advanceFrom = [&](Point cell) {
            for (const Direction direction : allDirections)
                if (const Point next = cell + toStep(direction); !thick_.get(next) &&
                                                                 !rooms_.floor().get(next) &&
                                                                 at(cells_, next).source.x < 0) {
                    const Point offset = next - at(cells_, cell).source;
                    fronts.push({offset.x * offset.x + offset.y * offset.y, next, cell});
                }
        };
        for (int y = 0; y < box_.height; ++y)
            for (int x = 0; x < box_.width; ++x)
                if (rooms_.at({x, y}) != 0) {
                    at(cells_, {x, y}).source = {x, y};
                    advanceFrom({x, y});
                }
        while (!fronts.empty()) {
            const Front front = fronts.top();
            fronts.pop();
            if (at(cells_, front.cell).source.x >= 0)
                continue;
            at(cells_, front.cell) = {at(cells_, front.parent).source, front.parent};
            advanceFrom(front.cell);
        }
    }

    /// The edge between two neighbours leaves the top-left corner of the second.
    void markEdge(Point one, Point other, Direction along) {
        const Cell& a = at(cells_, one);
        const Cell& b = at(cells_, other);
        bool isLasting = (a.source.x < 0) != (b.source.x < 0);
        if (!isLasting) {
            if (a.source.x < 0 || a.parent == other || b.parent == one)
                return;
            const bool isOneRoom = rooms_.at(a.source) == rooms_.at(b.source);
            if (isOneRoom && a.source == one && b.source == other)
                return;
            const Vec2 middle = toVec(one + other) * 0.5;
            const Vec2 toA = toVec(a.source) - middle;
            const Vec2 toB = toVec(b.source) - middle;
            isLasting = !isOneRoom || dot(toA, toB) < -0.7 * toA.length() * toB.length();
        }
        for (const auto& [corner, direction] :
             {std::pair(other, along), {other + toStep(along), toOpposite(along)}}) {
            at(corners_, corner).walls |= toBit(direction);
            at(corners_, corner).lasting |= isLasting ? toBit(direction) : 0;
        }
    }

    void markEdges() {
        for (int y = 1; y < box_.height - 1; ++y)
            for (int x = 1; x < box_.width - 1; ++x) {
                markEdge({x - 1, y}, {x, y}, Direction::Down);
                markEdge({x, y - 1}, {x, y}, Direction::Right);
            }
    }

    static Direction findFirstWall(std::uint8_t walls) {
        return static_cast<Direction>(std::countr_zero(walls));
    }

    Point eraseEdge(std::vector<Corner>& corners, Point from, Direction direction) const {
        const Point to = from + toStep(direction);
        at(corners, from).walls &= static_cast<std::uint8_t>(~toBit(direction));
        at(corners, to).walls &= static_cast<std::uint8_t>(~toBit(toOpposite(direction)));
        return to;
    }

    void pruneLeaves() {
        for (int y = 0; y < box_.height; ++y)
            for (int x = 0; x < box_.width; ++x)
                for (Point leaf{x, y}; countWalls(leaf) == 1;) {
                    const Corner corner = at(corners_, leaf);
                    if ((corner.walls & corner.lasting) != 0)
                        break;
                    leaf = eraseEdge(corners_, leaf, findFirstWall(corner.walls));
                }
    }

    /// First those between ends and junctions, and then the rings.
    std::vector<std::vector<Point>> collectPaths() {
        std::vector<std::vector<Point>> paths;
        std::vector<Corner> left = corners_;
        for (const bool takesRings : {false, true})
            for (int y = 0; y < box_.height; ++y)
                for (int x = 0; x < box_.width; ++x)
                    while (at(left, {x, y}).walls != 0 && (takesRings || countWalls({x, y}) != 2)) {
                        std::vector<Point>& path = paths.emplace_back(1, Point{x, y});
                        while (path.size() == 1 ||
                               (countWalls(path.back()) == 2 && path.back() != path.front()))
                            path.push_back(eraseEdge(left, path.back(),
                                                     findFirstWall(at(left, path.back()).walls)));
                    }
        return paths;
    }

    bool isStub(const std::vector<Point>& path) {
        const bool hasFreeEnd = countWalls(path.front()) == 1 || countWalls(path.back()) == 1;
        return hasFreeEnd && toVec(path.back() - path.front()).length() < shortestStub &&
               std::ssize(path) < 2L * shortestStub;
    }

    void erasePath(const std::vector<Point>& path) {
        for (std::size_t index = 1; index < path.size(); ++index)
            eraseEdge(corners_, path[index - 1],
                      *std::ranges::find(allDirections, path[index] - path[index - 1], toStep));
    }

    const FloorRooms& rooms_;
    Box box_;
    Bitmap thick_;
    std::vector<Cell> cells_;
    std::vector<Corner> corners_;
};

} // namespace

std::vector<std::vector<Point>> traceFloorEdges(const FloorRooms& rooms, const Progress& progress) {
    return EdgeTracer(rooms).trace(progress);
}

} // namespace hitscope
