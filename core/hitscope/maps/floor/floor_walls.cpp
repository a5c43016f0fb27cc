#include <hitscope/maps/floor/floor_walls.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/tracing.h>
#include <hitscope/maps/floor/floor_edges.h>
#include <hitscope/scene/walls.h>

#include <map>

namespace hitscope {
namespace {

/// Paths whose corners are shared, so that a junction moves as one.
class WallNetwork {
public:
    void addPath(const std::vector<Vec2>& path) {
        std::vector<std::size_t>& indices = paths_.emplace_back();
        for (const Vec2 point : path) {
            const auto [known, isNew] =
                indexByPlace_.try_emplace({point.x, point.y}, corners_.size());
            if (isNew)
                corners_.push_back({point});
            indices.push_back(known->second);
        }
    }

    /// Moves each segment that runs along a grid line onto it. The coordinates are in squares.
    void straighten() {
        constexpr double reach = 0.25;
        constexpr double shortest = 0.45;
        for (const auto& [along, across] : {std::pair(&Vec2::x, &Vec2::y), {&Vec2::y, &Vec2::x}})
            forEachSegment([&, along = along, across = across](Corner& a, Corner& b) {
                const double line = std::round((a.traced.*across + b.traced.*across) / 2);
                const double length = std::abs(b.traced.*along - a.traced.*along);
                const bool isNear = std::max(std::abs(a.traced.*across - line),
                                             std::abs(b.traced.*across - line)) <= reach;
                if (isNear && length >= shortest &&
                    std::abs(b.traced.*across - a.traced.*across) <= length / 4)
                    a.onGrid.*across = b.onGrid.*across = line;
            });
        // A bevel between two straightened walls is a corner that the art has rounded.
        forEachSegment([&](Corner& a, Corner& b) {
            if ((b.traced - a.traced).length() >= 0.7)
                return;
            for (const auto& [one, other] : {std::pair(&a, &b), {&b, &a}})
                if (std::isnan(one->onGrid.y) && std::isnan(other->onGrid.x) &&
                    !std::isnan(one->onGrid.x + other->onGrid.y))
                    one->onGrid = other->onGrid = {one->onGrid.x, other->onGrid.y};
        });
    }

    std::vector<std::vector<Vec2>> listPaths(const std::function<Vec2(Vec2)>& toWorld) const {
        std::vector<std::vector<Vec2>> all;
        for (const std::vector<std::size_t>& indices : paths_) {
            std::vector<Vec2> path;
            for (const std::size_t index : indices)
                extendWall(path, toWorld(corners_[index].place()));
            if (path.size() > (path.front() == path.back() ? 3 : 1))
                all.push_back(std::move(path));
        }
        return all;
    }

private:
    struct Corner {
        Vec2 traced;
        /// NaN on an axis on which it stays as traced.
        Vec2 onGrid{NAN, NAN};

        Vec2 place() const {
            return {std::isnan(onGrid.x) ? traced.x : onGrid.x,
                    std::isnan(onGrid.y) ? traced.y : onGrid.y};
        }
    };

    /// Drops the last corner if it lies in line with the new one.
    static void extendWall(std::vector<Vec2>& path, Vec2 point) {
        if (path.size() >= 2 && cross(path.back() - path.end()[-2], point - path.back()) == 0)
            path.pop_back();
        if (path.empty() || path.back() != point)
            path.push_back(point);
    }

    template <typename Visit>
    void forEachSegment(const Visit& visit) {
        for (const std::vector<std::size_t>& path : paths_)
            for (std::size_t index = 1; index < path.size(); ++index)
                visit(corners_[path[index - 1]], corners_[path[index]]);
    }

    std::vector<Corner> corners_;
    std::vector<std::vector<std::size_t>> paths_;
    std::map<std::pair<double, double>, std::size_t> indexByPlace_;
};

} // namespace

FloorWalls traceFloorWalls(const FloorImage& image, const std::vector<FloorMark>& marks,
                           const FloorOptions& options, const Progress& progress) {
    const FloorRooms rooms(image, marks, options, progress);
    const Box& map = image.map;
    const Vec2 corner = toVec(map.topLeft());
    WallNetwork network;
    for (const std::vector<Point>& edges : traceFloorEdges(rooms, progress)) {
        std::vector<Vec2> path;
        path.reserve(edges.size());
        for (const Point point : edges) {
            const Vec2 offset = image.toWorld(toVec(point)) - corner;
            path.push_back(Vec2{std::clamp<double>(offset.x, 0, map.width),
                                std::clamp<double>(offset.y, 0, map.height)} *
                           (1 / image.square));
        }
        network.addPath(simplifyPath(path, options.straying / 100.0));
    }
    if (options.followsGrid && image.hasGrid)
        network.straighten();
    return {rooms.floor(), network.listPaths([&](Vec2 squares) {
                return snapped(corner + squares * image.square, 1);
            })};
}

} // namespace hitscope
